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
    /** What each pane needs, in pixels. It holds whatever share was chosen in a larger window. */
    least: [number, number];
    first: Snippet;
    second: Snippet;
  }

  const { name, label, vertical = false, size, least, first, second }: Props = $props();
  const LEAST_SHARE = 14;
  const firstSize = untrack(() => layout.shareBefore(name) ?? size);
  let share = firstSize;
  let isMoving = $state(false);

  function onLayoutChange([first]: number[]): void {
    if (isMoving && first !== undefined) share = first;
  }
</script>

<div class={{ vertical }} style:--least-first="{least[0]}px" style:--least-second="{least[1]}px">
  <PaneGroup direction={vertical ? "vertical" : "horizontal"} keyboardResizeBy={5} {onLayoutChange}>
    <Pane defaultSize={firstSize} minSize={LEAST_SHARE}>{@render first()}</Pane>
    <Resizer {label} {vertical} bind:isMoving onrelease={() => layout.rememberDivider(name, share)} />
    <Pane defaultSize={100 - firstSize} minSize={LEAST_SHARE}>{@render second()}</Pane>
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
  div > :global(* > [data-pane]) {
    --least: var(--least-second);
    min-width: var(--least);
  }
  div > :global(* > [data-pane]:first-child) {
    --least: var(--least-first);
  }
  .vertical > :global(* > [data-pane]) {
    min-width: 0;
    min-height: var(--least);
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
