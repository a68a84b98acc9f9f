<script lang="ts">
  import ExternalLink from "@lucide/svelte/icons/external-link";
  import { type view, Workspaces } from "@/backend";
  import { attempt } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";

  const { offer }: { offer: view.Offer } = $props();
</script>

<article class="row" aria-label={offer.title}>
  <span class="initial" aria-hidden="true">{[...offer.title][0]?.toUpperCase()}</span>
  <div class="grow">
    <div class="title row">
      <h2 class="clip">{offer.title}</h2>
      {#if offer.installed}
        <Badge tone="ok">installed</Badge>
      {/if}
      {#if offer.unreviewed}
        <Badge tone="warning">unreviewed</Badge>
      {/if}
      {#if offer.deprecated}
        <Badge tone="danger">deprecated</Badge>
      {/if}
      <span class="category clip muted small">{offer.category || offer.id}</span>
    </div>
    <p class="clip muted small" title={offer.description}>{offer.description}</p>
  </div>
  <Badge tone={offer.missing ? "warning" : "neutral"}
    >{offer.missing ? `needs ${offer.runner}` : offer.runner || "hosted"}</Badge
  >
  <Button
    small
    icon={ExternalLink}
    label="Documentation for {offer.title}"
    disabled={!offer.docs}
    onclick={() => attempt(Workspaces.OpenLink(offer.docs))}
  />
  <Button small aria-label="Add {offer.title}" onclick={() => ui.open({ kind: "editor", id: "", offer })}>Add</Button>
</article>

<style>
  article {
    height: 58px;
    padding: 0 var(--s3) 0 var(--s4);
    border-bottom: 1px solid var(--line);
  }
  article:hover {
    background: var(--hover);
  }
  .initial {
    flex: none;
    width: 32px;
    margin-right: var(--s1);
    border-radius: 8px;
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 600;
    line-height: 32px;
    text-align: center;
  }
  .category {
    flex-shrink: 100;
  }
</style>
