<script lang="ts">
  import { Pane, PaneGroup } from "paneforge";
  import { type Snippet, untrack } from "svelte";
  import { layout } from "@/state/layout.svelte";
  import Resizer from "@/ui/Resizer.svelte";

  /** Two panes with a divider that moves by drag and by the arrow keys, and is remembered by its name. */
  interface Props {
    name: string;
    label: string;
    vertical?: boolean;
    /** The first pane's usual share, in percent. */
    size: number;
    least?: number;
    first: Snippet;
    second: Snippet;
  }

  const { name, label, vertical = false, size, least = 20, first, second }: Props = $props();
  const firstSize = untrack(() => layout.shareBefore(name) ?? size);
  let share = firstSize;
  let isMoving = $state(false);

  function onLayoutChange([first]: number[]): void {
    if (isMoving && first !== undefined) share = first;
  }
</script>

<div>
  <PaneGroup direction={vertical ? "vertical" : "horizontal"} keyboardResizeBy={5} {onLayoutChange}>
    <Pane defaultSize={firstSize} minSize={least} data-split={name}>{@render first()}</Pane>
    <Resizer {label} {vertical} bind:isMoving onrelease={() => layout.rememberDivider(name, share)} />
    <Pane defaultSize={100 - firstSize} minSize={20}>{@render second()}</Pane>
  </PaneGroup>
</div>

<style>
  div {
    flex: 1 1 0;
    min-height: 0;
  }
  div :global([data-pane]) {
    display: flex;
    flex-direction: column;
  }
  /* Its three tabs need this much. */
  div :global([data-split="list"]) {
    min-width: 196px;
  }
  div :global([data-pane-resizer]) {
    position: relative;
    z-index: 1;
    flex: 0 0 1px;
    background: var(--line);
    outline: none;
  }
  div :global([data-pane-resizer]::after) {
    position: absolute;
    inset: -3px;
    content: "";
  }
  div :global([data-pane-resizer]:is(:hover, [data-active])) {
    background: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
