<script lang="ts" generics="Line extends { seq: number; text: string }">
  import { type Snippet, tick, untrack } from "svelte";
  import { Virtualizer, type VirtualizerHandle } from "virtua/svelte";

  /** Lines of a log. It opens at the newest, and follows them until the user scrolls away. */
  interface Props {
    label: string;
    lines: Line[];
    /** Otherwise all lines scroll sideways together. A row gives its text `white-space: var(--line-wrap)`. */
    wraps: boolean;
    row: Snippet<[Line]>;
  }

  const { label, lines, wraps, row }: Props = $props();
  const NEAR_END = 30;
  let list = $state<VirtualizerHandle>();
  let scroller = $state<HTMLElement>();
  let newest: Line | undefined;

  // Only the lines in view are drawn, so the width is set from the longest of all, and stays put while they change.
  const longest = $derived(wraps ? 0 : lines.reduce((most, line) => Math.max(most, lengthOf(line)), 0));

  function lengthOf({ text }: Line): number {
    if (!text.includes("\n")) return text.length;
    return text.split("\n").reduce((most, part) => Math.max(most, part.length), 0);
  }

  function isAtEnd(): boolean {
    return !scroller || scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - NEAR_END;
  }

  $effect.pre(() => {
    const isAnotherLog = !newest || !lines.includes(newest);
    newest = lines.at(-1);
    if (!isAnotherLog && !untrack(isAtEnd)) return;
    void tick().then(() => list?.scrollToIndex(lines.length - 1, { align: "end" }));
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div class={["log", { wraps }]} role="log" aria-label={label} tabindex="0" bind:this={scroller}>
  <div class="lines mono" style:--longest="{longest}ch">
    {#if scroller}
      <Virtualizer bind:this={list} scrollRef={scroller} data={lines} getKey={(line) => line.seq}>
        {#snippet children(line)}
          {@render row(line)}
        {/snippet}
      </Virtualizer>
    {/if}
  </div>
</div>

<style>
  .log {
    flex: 1 1 0;
    min-height: 0;
    overflow: auto;
    outline-offset: -2px;
    tab-size: 4;
    --line-wrap: pre;
  }
  /* The margin is for what stands before a line's text: its time and its mark. */
  .log:not(.wraps) .lines {
    min-width: calc(var(--longest) + var(--line-margin, 22ch));
  }
  .wraps {
    --line-wrap: pre-wrap;
  }
  .log::-webkit-scrollbar-corner {
    background: none;
  }
</style>
