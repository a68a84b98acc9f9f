<script lang="ts">
  import type { view } from "@/backend";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Mark from "./Mark.svelte";

  const { offers }: { offers: view.Offer[] } = $props();
</script>

<section aria-label="Featured">
  <h2 class="muted small">Featured</h2>
  <div class="tiles">
    {#each offers as offer (offer.id)}
      <button type="button" aria-haspopup="dialog" onclick={() => ui.open({ kind: "editor", id: "", offer })}>
        <span class="row">
          <Mark {offer} />
          <strong class="clip">{offer.title}</strong>
          {#if offer.installed}
            <Badge tone="ok">installed</Badge>
          {/if}
        </span>
        <span class="description muted small">{offer.description}</span>
      </button>
    {/each}
  </div>
</section>

<style>
  section {
    container-type: inline-size;
    padding: var(--s3) var(--s4) var(--s4);
    border-bottom: 1px solid var(--line);
  }
  h2 {
    margin-bottom: var(--s2);
    font-weight: 500;
  }
  .tiles {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: var(--s2);
  }
  button {
    display: flex;
    flex-direction: column;
    align-items: stretch;
    gap: var(--s2);
    padding: var(--s3);
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
    background: var(--raised);
  }
  button:hover {
    border-color: var(--line-strong);
    background: var(--sunken);
  }
  .row {
    gap: 10px;
  }
  strong {
    font-weight: 600;
  }
  @container (width < 760px) {
    .tiles {
      grid-template-columns: repeat(2, 1fr);
    }
    button {
      padding: var(--s2);
    }
    .description {
      display: none;
    }
  }
</style>
