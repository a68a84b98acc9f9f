<script lang="ts" module>
  // The sizes last until the window closes.
  const layouts = new Map<string, string>();
  const storage = {
    getItem: (name: string) => layouts.get(name) ?? null,
    setItem: (name: string, layout: string) => void layouts.set(name, layout),
  };
</script>

<script lang="ts">
  import { Pane, PaneGroup, PaneResizer } from "paneforge";
  import type { Snippet } from "svelte";

  /** Two panes with a divider that moves by drag and by the arrow keys. */
  interface Props {
    name: string;
    label: string;
    vertical?: boolean;
    /** The first pane's share, in percent. */
    size: number;
    least?: number;
    first: Snippet;
    second: Snippet;
  }

  const { name, label, vertical = false, size, least = 20, first, second }: Props = $props();
</script>

<div>
  <PaneGroup direction={vertical ? "vertical" : "horizontal"} autoSaveId={name} {storage} keyboardResizeBy={5}>
    <Pane defaultSize={size} minSize={least} data-split={name}>{@render first()}</Pane>
    <PaneResizer aria-label={label} aria-orientation={vertical ? "horizontal" : "vertical"} />
    <Pane defaultSize={100 - size} minSize={20}>{@render second()}</Pane>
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
