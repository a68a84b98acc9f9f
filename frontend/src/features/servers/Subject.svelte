<script lang="ts">
  import Pin from "@lucide/svelte/icons/pin";
  import type { view } from "@/backend";
  import { versionOf } from "@/state/costs.svelte";

  /** What a server is: its package and version, its host, or its command. The tooltip has the whole of it. */
  const { card }: { card: view.Card } = $props();
</script>

<div class="muted" data-subject data-tip={card.target}>
  {#if card.package}
    <code class="package clip"><bdi>{card.package.name}</bdi></code>
    <code class="clip">{versionOf(card)}</code>
  {:else}
    <code class="clip">{card.subject}</code>
  {/if}
  {#if card.package?.isPinned}
    <Pin size={11} /><span class="visually-hidden">Pinned</span>
  {/if}
</div>

<style>
  div {
    display: flex;
    flex: 1 1 0;
    align-items: center;
    max-width: max-content;
    height: 24px;
    overflow: hidden;
    gap: 5px;
  }
  code {
    font-size: 11px;
  }
  /* It gives way before its version does, and at its start, since packages of one scope differ at their ends. */
  .package {
    flex: 1 1 4ch;
    max-width: max-content;
    direction: rtl;
  }
</style>
