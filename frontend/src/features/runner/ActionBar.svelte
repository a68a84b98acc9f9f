<script lang="ts">
  import Play from "@lucide/svelte/icons/play";
  import Square from "@lucide/svelte/icons/square";
  import { Runner, view } from "@/backend";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import { MOD } from "@/ui/format";
  import type { Arguments } from "./arguments.svelte";
  import type { Bench } from "./bench.svelte";

  interface Props {
    bench: Bench;
    args: Arguments | undefined;
    item: view.Item | undefined;
    onrun: () => void;
    onrestart: () => void;
  }

  const { bench, args, item, onrun, onrestart }: Props = $props();
  const tool = $derived(args?.form?.tool);
  const name = $derived(item?.label ?? tool?.label ?? args?.tool ?? "");
  const verb = $derived.by(() => {
    if (!item) return "Run";
    return item.kind === view.ItemKind.Prompt ? "Preview" : "Read";
  });
  const restartLabel = $derived(`Restart and ${verb.toLowerCase()}`);
</script>

<header class="row">
  {#if name}
    <h2 class={["clip", { mono: !item }]}>{name}</h2>
  {/if}
  {#if tool?.destructive}
    <Badge tone="danger">destructive</Badge>
  {:else if tool?.readOnly}
    <Badge>read-only</Badge>
  {/if}
  {#if tool && !tool.readOnly && bench.memory.runsUnasked(tool)}
    <Button
      small
      kind="quiet"
      data-tip="It now runs without asking, until Patchbay closes."
      onclick={() => bench.memory.setRunsUnasked(tool, false)}
    >
      Ask again
    </Button>
  {/if}
  <span class="grow"></span>
  <Button data-tip="{restartLabel} ({MOD}Shift+R)" disabled={!name} onclick={onrestart}>
    {restartLabel} <kbd aria-hidden="true" data-keys="{MOD}Shift+R"></kbd>
  </Button>
  <!-- One button does both, so that the focus stays on it. -->
  <Button
    kind={bench.waitingFor ? "plain" : "primary"}
    icon={bench.waitingFor ? Square : Play}
    data-tip={bench.waitingFor ? "Cancel (Esc)" : `${verb} (${MOD}Enter)`}
    disabled={!bench.waitingFor && !item && (!tool || Boolean(args?.problem))}
    data-run
    onclick={() => (bench.waitingFor ? Runner.Cancel() : onrun())}
  >
    {bench.waitingFor ? "Cancel" : verb}
    <kbd aria-hidden="true" data-keys={bench.waitingFor ? "Esc" : `${MOD}Enter`}></kbd>
  </Button>
</header>

<style>
  header {
    container-type: inline-size;
    flex: none;
    height: var(--bar);
    padding: 0 var(--s2) 0 var(--s3);
    border-bottom: 1px solid var(--line);
  }
  h2 {
    font-size: 14px;
  }
  kbd {
    padding: 0 0 0 2px;
    border: 0;
  }
  kbd::after {
    content: attr(data-keys);
  }
  header :global(.primary kbd) {
    color: inherit;
  }
  /* Run and Cancel are equally wide, so that the button beside them stays put. */
  header :global([data-run]) {
    min-width: 146px;
  }
  @container (width < 680px) {
    kbd {
      display: none;
    }
    header :global([data-run]) {
      min-width: 92px;
    }
  }
</style>
