<script lang="ts">
  import type { view } from "@/backend";
  import { isLight, MARKS } from "./marks";

  const { offer }: { offer: view.Offer } = $props();
  const mark = $derived(offer.unreviewed ? undefined : MARKS[offer.id]);
</script>

{#if mark}
  <span aria-hidden="true" style:background="#{mark.hex}" style:color={isLight(mark.hex) ? "#111" : "#fff"}>
    <svg viewBox="0 0 24 24" width="18" height="18" aria-hidden="true"><path d={mark.path} fill="currentColor" /></svg>
  </span>
{:else}
  <span aria-hidden="true">{[...offer.title][0]?.toUpperCase()}</span>
{/if}

<style>
  span {
    display: grid;
    flex: none;
    place-items: center;
    width: 32px;
    height: 32px;
    border-radius: 8px;
    background: var(--sunken);
    box-shadow: inset 0 0 0 1px light-dark(rgb(0 0 0 / 0.07), rgb(255 255 255 / 0.13));
    color: var(--muted);
    font-size: 14px;
    font-weight: 600;
  }
</style>
