<script lang="ts">
  import type { view } from "@/backend";
  import { exposureOf } from "@/ui/exposure";
  import { figure } from "@/ui/format";

  /** As many whole tool names as fit in a width, and a count of the rest. */
  interface Props {
    chips: view.Chip[];
    total: number;
    width: number;
    /** The server is disabled, so none of them reaches the model. */
    isOff: boolean;
  }

  const { chips, total, width, isOff }: Props = $props();
  // The font is monospaced, so widths follow from lengths and no row needs measuring.
  const CHAR_WIDTH = 6.8;
  const CHIP_PADDING = 16;
  const MORE_WIDTH = 62;

  const shown = $derived.by(() => {
    let room = width;
    return chips.filter((chip, index) => {
      room -= chip.name.length * CHAR_WIDTH + CHIP_PADDING;
      return room >= (index + 1 < total ? MORE_WIDTH : 0);
    });
  });
</script>

<div class={["chips", { off: isOff }]}>
  {#each shown as chip}
    {const exposure = $derived(exposureOf(chip.exposure))}
    <code data-exposure={chip.exposure} data-tip="{exposure.label}: {exposure.meaning}">{chip.name}</code>
  {/each}
  {#if shown.length > 0 && total > shown.length}
    <span class="muted">+{figure(total - shown.length)} more</span>
  {/if}
</div>

<style>
  .chips {
    display: flex;
    gap: var(--s1);
    overflow: hidden;
    font-size: 11px;
    line-height: 18px;
    white-space: nowrap;
  }
  code {
    flex: none;
    padding: 0 6px;
    border-radius: 4px;
    background: var(--sunken);
    color: var(--muted);
    font-size: 11px;
  }
  [data-exposure="direct"] {
    background: var(--accent-soft);
    color: var(--accent);
  }
  .off code {
    background: none;
    box-shadow: inset 0 0 0 1px var(--line);
    color: var(--muted);
  }
  [data-exposure="hidden"] {
    text-decoration: line-through;
  }
  span {
    flex: none;
    padding-left: 2px;
  }
</style>
