<script lang="ts">
  import Pin from "@lucide/svelte/icons/pin";
  import { view } from "@/backend";
  import { newerVersion, STEP_WORDS, workOn } from "@/state/pins.svelte";
  import Badge from "@/ui/Badge.svelte";
  import MiddleClip from "@/ui/MiddleClip.svelte";
  import { clockTime, costOf, mebibytes, sampleWhileInView, seconds, versionOf } from "./costs.svelte";

  /** One line for a card: what the server runs, and what that costs. */
  const { card }: { card: view.Card } = $props();
  const work = $derived(workOn(card.id));
  const memory = $derived(costOf(card)?.memory);
  const isPinned = $derived(card.package && card.package.pinning !== view.Pinning.Floating);
  const figures = $derived([card.startMs && seconds(card.startMs), memory && mebibytes(memory)].filter(Boolean));
</script>

<div class="row small" data-facts {@attach sampleWhileInView(card)}>
  {#if card.package}
    <code class="clip muted" title={card.target}>{card.package.name}</code>
    <span class="fixed version">
      {#if isPinned}
        <Pin size={11} role="img" aria-label="Pinned" />
      {/if}
      {versionOf(card)}
    </span>
    {#if newerVersion(card)}
      <Badge tone="accent">{newerVersion(card)} available</Badge>
    {/if}
  {:else}
    <div class="grow"><MiddleClip text={card.target} /></div>
  {/if}
  {#if work}
    <span class="fixed figures toned" data-tone="accent">{STEP_WORDS[work.step]}…</span>
  {:else if card.restingSince}
    <span class="fixed figures muted">Resting since {clockTime(card.restingSince)}</span>
  {:else if figures.length > 0}
    <span class="fixed figures muted" title="Its start time, and its memory with its children"
      >{figures.join(" · ")}</span
    >
  {/if}
</div>

<style>
  .fixed {
    flex: none;
    white-space: nowrap;
    font-variant-numeric: tabular-nums;
  }
  .version {
    display: flex;
    align-items: center;
    gap: 3px;
  }
  .figures {
    margin-left: auto;
  }
</style>
