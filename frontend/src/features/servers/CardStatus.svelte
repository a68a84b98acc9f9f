<script lang="ts">
  import { pi, view } from "@/backend";
  import { STATES } from "@/state/cards";
  import { counted, figure } from "@/ui/format";
  import { nextStep } from "./actions";

  /** A card's state in a word, and then the step that it calls for or a count of its tools. */
  const { card }: { card: view.Card } = $props();
  const look = $derived(STATES[card.state]);
  const step = $derived(nextStep(card));
  const isConnected = $derived(card.state === view.State.Connected);

  const summary = $derived.by(() => {
    if (card.retrying) return "retrying";
    if (card.hold === view.Hold.User) return "by you";
    if (card.lastSeen) return `${figure(card.toolCount)} last seen`;
    if (!isConnected) return "";
    if (card.exposure === pi.Exposure.Hidden && card.exposedCount > 0)
      return `${figure(card.exposedCount)} still exposed`;
    const exposed = card.exposedCount < card.toolCount ? `${figure(card.exposedCount)} of ` : "";
    return exposed + counted(card.toolCount, "tool");
  });
</script>

<!-- Connected is the usual state, so only the others are coloured. -->
<span class={["toned", { unusual: !isConnected }]} data-tone={isConnected ? "neutral" : look.tone}>{look.label}</span>
{#if step}
  <button type="button" onclick={step.run}>{step.label}</button>
{:else if summary}
  <span class="muted">{summary}</span>
{/if}

<style>
  .unusual {
    font-weight: 500;
  }
  button {
    flex: none;
    height: 24px;
    padding: 0 var(--s2);
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--raised);
    font-weight: 500;
  }
  button:hover {
    background: var(--sunken);
  }
</style>
