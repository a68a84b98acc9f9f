<script lang="ts" generics="Item">
  import type { Snippet } from "svelte";
  import { rowsToDraw, topShowing, type Viewport } from "./viewport";

  /**
   * A list whose rows all have one known height. Unlike virtua, which the other lists use, it measures none of them,
   * so the first frame is laid out once.
   */
  interface Props {
    items: Item[];
    key: (item: Item) => string | number;
    /** Each row takes it from the CSS variable --row-height. */
    rowHeight: number;
    /** The list is never higher than this, so this much is drawn. */
    mostHeight: number;
    /** How far it is scrolled. It is counted in rows, so the same ones stay in view when their height changes. */
    top: number;
    children: Snippet<[Item]>;
  }

  let { items, key, rowHeight, mostHeight, top = $bindable(), children }: Props = $props();

  let scroller: HTMLElement;
  let size = $state.raw<DOMRectReadOnly>();
  let scrolledPixels = 0;

  const viewportOf = (pixels: number): Viewport => ({ top, height: pixels / rowHeight, count: items.length });
  const { start, end } = $derived(rowsToDraw(viewportOf(mostHeight)));

  export function viewport(): Viewport {
    return viewportOf(size?.height || mostHeight);
  }

  export function reveal(row: number): void {
    top = topShowing(row, viewport());
  }

  function onscroll(): void {
    scrolledPixels = scroller.scrollTop;
    top = scrolledPixels / rowHeight;
  }

  $effect(() => {
    void size; // a hidden list cannot be scrolled, so it catches up once it has a size again
    const wanted = Math.round(top * rowHeight);
    if (Math.abs(wanted - scrolledPixels) >= 1) scroller.scrollTop = wanted;
  });
</script>

<div class="scroller" bind:this={scroller} bind:contentRect={size} {onscroll}>
  <div
    style:--row-height="{rowHeight}px"
    style:height="{items.length * rowHeight}px"
    style:padding-top="{start * rowHeight}px"
  >
    {#each items.slice(start, end) as item (key(item))}
      {@render children(item)}
    {/each}
  </div>
</div>

<style>
  .scroller {
    height: 100%;
    overflow-y: auto;
    overflow-anchor: none;
    contain: strict;
  }
</style>
