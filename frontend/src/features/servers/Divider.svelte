<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from "paneforge";
  import { untrack } from "svelte";
  import { layout, MIN_LIST, MIN_PANE } from "@/state/layout.svelte";

  /** The handle between the list and the side pane. It lies over both, and they take their widths from `layout`. */
  const KEY_STEP_PERCENT = 3;
  // The library also reports the layouts that it makes itself, which are no choice of the user's.
  let isResizing = false;

  function onLayoutChange([, share]: number[]): void {
    if (isResizing && share !== undefined) layout.paneShare = share;
  }

  function setResizing(resizing: boolean): void {
    if (isResizing && !resizing) layout.remember();
    isResizing = resizing;
  }
</script>

<div>
  <PaneGroup direction="horizontal" keyboardResizeBy={KEY_STEP_PERCENT} {onLayoutChange}>
    <Pane minSize={layout.percentOf(MIN_LIST)} />
    <PaneResizer
      aria-label="Width of the side pane"
      onDraggingChange={setResizing}
      onkeydowncapture={() => setResizing(true)}
      onkeyup={() => setResizing(false)}
    />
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
