<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from "paneforge";
  import { type Snippet, untrack } from "svelte";
  import { layout, MIN_LIST, MIN_PANE } from "@/state/layout.svelte";

  /** The list and, if one is given, the side pane, with a handle between them. */
  const { list, pane }: { list: Snippet; pane?: Snippet } = $props();
  const KEY_STEP_PERCENT = 3;
  const isSplit = $derived(pane !== undefined && !layout.paneIsAlone);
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

<div class={["split", { covered: pane && !isSplit }]}>
  <PaneGroup direction="horizontal" keyboardResizeBy={KEY_STEP_PERCENT} {onLayoutChange}>
    <Pane order={1} minSize={isSplit ? layout.percentOf(MIN_LIST) : 0} class="list">{@render list()}</Pane>
    {#if pane}
      {#if isSplit}
        <PaneResizer
          class="handle"
          aria-label="Width of the side pane"
          onDraggingChange={setResizing}
          onkeydowncapture={() => setResizing(true)}
          onkeyup={() => setResizing(false)}
        />
      {/if}
      <Pane
        order={2}
        defaultSize={untrack(() => layout.paneShare)}
        minSize={isSplit ? layout.percentOf(MIN_PANE) : 0}
        class="side"
      >
        {@render pane()}
      </Pane>
    {/if}
  </PaneGroup>
</div>

<style>
  .split {
    flex: 1;
    min-height: 0;
  }
  .split :global(:is(.list, .side)) {
    display: flex;
    flex-direction: column;
  }
  .covered :global(.list) {
    display: none;
  }
  .split :global(.handle) {
    position: relative;
    z-index: 1;
    flex: none;
    width: 1px;
    background: var(--line);
    outline: none;
  }
  .split :global(.handle::after) {
    position: absolute;
    inset: 0 -4px 0 -1px;
    content: "";
  }
  .split :global(.handle:is(:hover, :focus-visible, [data-active="pointer"])) {
    background: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
</style>
