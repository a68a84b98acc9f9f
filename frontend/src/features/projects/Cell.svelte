<script lang="ts">
  import { Projects, type view } from "@/backend";
  import { change } from "@/state/toasts.svelte";
  import ExposureSelect from "@/ui/ExposureSelect.svelte";
  import { baseName } from "@/ui/format";
  import Switch from "@/ui/Switch.svelte";

  const { name, cell, column }: { name: string; cell: view.Cell; column: view.Column } = $props();
  const subject = $derived(`${name} in ${baseName(column.path)}`);
  const locked = $derived(!column.trusted || column.fault !== "");
  const reset = {
    label: "Reset to the user setting",
    divided: true,
    run: () => change(Projects.Reset(column.path, name)),
  };

  function adjust(adjustment: view.Adjustment): void {
    void change(Projects.Adjust(column.path, name, adjustment));
  }
</script>

{#if cell.source}
  <div class="row">
    <Switch
      label="Enable {subject}"
      checked={cell.enabled}
      disabled={locked}
      onchange={(enabled) => adjust({ enabled })}
    />
    <ExposureSelect
      isServer
      {subject}
      value={cell.exposure}
      disabled={locked}
      more={cell.source === "override" ? [reset] : []}
      onchange={(exposure) => adjust({ exposure })}
    />
    <span class="small toned" data-tone={cell.source === "user" ? "neutral" : "accent"}>{cell.source}</span>
  </div>
{:else}
  <span class="muted small">not here</span>
{/if}
