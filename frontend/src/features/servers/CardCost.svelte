<script lang="ts">
  import type { view } from "@/backend";
  import { clockTime, costOf, mebibytes, sampleWhileInView, seconds } from "@/state/costs.svelte";
  import { STEP_WORDS, workOn } from "@/state/pins.svelte";

  /** What a server costs to start and to run or, while it is being pinned, how far that is. */
  const { card }: { card: view.Card } = $props();
  const work = $derived(workOn(card.id));
  const memory = $derived(costOf(card)?.memory);
  const figures = $derived([card.startMs && seconds(card.startMs), memory && mebibytes(memory)].filter(Boolean));
</script>

{#if work}
  <span class="toned" data-cost data-tone="accent">{STEP_WORDS[work.step]}…</span>
{:else if card.restingSince}
  <span data-cost>Resting since {clockTime(card.restingSince)}</span>
{:else if figures.length > 0}
  <span data-cost data-tip="Its start time, and its memory with its children" {@attach sampleWhileInView(card)}>
    {figures.join(" · ")}
  </span>
{/if}
