<script lang="ts">
  import { view } from "@/backend";

  const { item, onoffer }: { item: view.ImportItem; onoffer: (offer: view.ImportOfferKind) => void } = $props();
</script>

{#each item.offers ?? [] as offer (offer.kind)}
  {const isTaken = $derived(item.offer === offer.kind)}
  <label class="small">
    <input
      type="checkbox"
      aria-label={offer.label}
      checked={isTaken}
      onchange={() => onoffer(isTaken ? view.ImportOfferKind.None : offer.kind)}
    >
    <span class="wrap"><strong>{offer.label}</strong> <span class="muted">{offer.detail}</span></span>
  </label>
{/each}

<style>
  label {
    display: flex;
    grid-column: 2;
    align-items: center;
    gap: var(--s2);
    min-height: 24px;
  }
  input {
    flex: none;
  }
  strong {
    margin-right: var(--s1);
    font-weight: 500;
  }
</style>
