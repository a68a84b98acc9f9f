<script lang="ts">
  import Pin from "@lucide/svelte/icons/pin";
  import { view } from "@/backend";
  import { versionOf } from "@/state/costs.svelte";

  /** What a server is: its package and version, its host, or its command. The tooltip has the whole of it. */
  const { card }: { card: view.Card } = $props();
  const isPinned = $derived(card.package && card.package.pinning !== view.Pinning.Floating);
</script>

<div class="muted" data-subject data-tip={card.target}>
  <code class="clip">{card.package?.name ?? card.subject}</code>
  {#if card.package}
    <code class="version">{versionOf(card)}</code>
  {/if}
  {#if isPinned}
    <Pin size={11} /><span class="visually-hidden">Pinned</span>
  {/if}
</div>

<style>
  div {
    display: flex;
    flex: 1 1 48px;
    align-items: center;
    max-width: max-content;
    height: 24px;
    overflow: hidden;
    gap: 5px;
  }
  code {
    font-size: 11px;
  }
  .version {
    flex: none;
  }
</style>
