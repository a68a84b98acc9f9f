<script lang="ts">
  import { view } from "@/backend";
  import { allows, noteOn } from "@/state/cards";
  import Badge from "@/ui/Badge.svelte";
  import PlainKeyTag from "./PlainKeyTag.svelte";
  import { tagsOf } from "./tags";

  const { card, isNewcomer }: { card: view.Card; isNewcomer: boolean } = $props();
  const note = $derived(noteOn(card));
</script>

{#each tagsOf(card, isNewcomer) as { text, tone, tip, yields, run }}
  {#if run}
    <button type="button" data-tip={tip} onclick={run}><Badge {tone}>{text}</Badge></button>
  {:else}
    <Badge {tone} {tip} {yields}>{text}</Badge>
  {/if}
{/each}
{#if allows(card, view.Action.MoveKeys)}
  <PlainKeyTag {card} />
{/if}
{#if note && !card.overridden}
  <span class="note clip small toned" data-tone={card.lastGood ? "warning" : "accent"}>{note}</span>
{/if}

<style>
  button {
    display: flex;
    flex: none;
    align-items: center;
    height: 24px;
  }
  .note {
    flex: 1 1 60px;
    max-width: max-content;
  }
</style>
