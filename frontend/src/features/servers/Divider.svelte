<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from "paneforge";
  import { untrack } from "svelte";
  import { layout, MIN_LIST, MIN_PANE } from "@/state/layout.svelte";

  /** The handle between the list and the side pane. It lies over both, and they take their widths from `layout`. */
  const KEY_STEP_PERCENT = 3;
  let group = $state<PaneGroup>();
  // The library also reports the layouts that it makes itself, which are no choice of the user's.
  let isResizing = false;

  $effect(() => {
    const share = layout.paneShare;
    if (layout.hasRoomForBoth && !isResizing) untrack(() => group?.setLayout([100 - share, share]));
  });

  function onLayoutChange([, share]: number[]): void {
    if (isResizing && share !== undefined) layout.paneShare = share;
  }

  function setResizing(resizing: boolean): void {
    if (isResizing && !resizing) layout.remember();
    isResizing = resizing;
  }

  const least = (pixels: number): number => (layout.hasRoomForBoth ? layout.percentOf(pixels) : 0);
</script>

<div>
  <PaneGroup bind:this={group} direction="horizontal" keyboardResizeBy={KEY_STEP_PERCENT} {onLayoutChange}>
    <Pane minSize={least(MIN_LIST)} />
    <PaneResizer
      aria-label="Width of the side pane"
      onDraggingChange={setResizing}
      onkeydowncapture={() => setResizing(true)}
      onkeyup={() => setResizing(false)}
    />
    <Pane minSize={least(MIN_PANE)} defaultSize={untrack(() => layout.paneShare)} />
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
