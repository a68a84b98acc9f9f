<script lang="ts">
  import { usage } from "@/state/usage.svelte";
  import { describeFailing, describeUse } from "@/ui/use";

  /** A tool's calls in the last 30 days. Without sessions to go by, it shows nothing. */
  const { server, tool }: { server: string; tool: string } = $props();
  const use = $derived(usage.byName.get(server)?.tools.find(({ name }) => name === tool));
</script>

{#if usage.recent}
  <p class="muted" data-tip="Pi's calls in this workspace over the last {usage.recent.days} days" data-use>
    {describeUse(use, usage.now)}
    {#if use?.failing}
      · <span class="toned" data-tone="danger">{describeFailing(use.failing)}</span>
    {/if}
  </p>
{/if}

<style>
  p {
    font-size: 11px;
  }
</style>
