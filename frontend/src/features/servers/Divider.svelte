<script lang="ts">
  import { Pane, PaneGroup } from "paneforge";
  import { untrack } from "svelte";
  import { layout, MIN_LIST, MIN_PANE } from "@/state/layout.svelte";
  import Resizer from "@/ui/Resizer.svelte";

  /** The handle between the list and the side pane. It lies over both, and they take their widths from `layout`. */
  const KEY_STEP_PERCENT = 3;
  let isMoving = $state(false);

  function onLayoutChange([, share]: number[]): void {
    if (isMoving && share !== undefined) layout.paneShare = share;
  }
</script>

<div>
  <PaneGroup direction="horizontal" keyboardResizeBy={KEY_STEP_PERCENT} {onLayoutChange}>
    <Pane minSize={layout.percentOf(MIN_LIST)} />
    <Resizer label="Width of the side pane" bind:isMoving onrelease={layout.remember} />
    <Pane minSize={layout.percentOf(MIN_PANE)} defaultSize={untrack(() => layout.paneShare)} />
  </PaneGroup>
</div>

<style>
  div {
    position: absolute;
    z-index: 1;
    inset: 0;
    pointer-events: none;
  }
  div :global([data-pane-resizer]) {
    position: relative;
    flex: none;
    width: 1px;
    outline: none;
    pointer-events: auto;
  }
  div :global([data-pane-resizer]::after) {
    position: absolute;
    inset: 0 -4px 0 -1px;
    content: "";
  }
  div :global([data-pane-resizer]:is(:hover, :focus-visible, [data-active="pointer"])) {
    background: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
