<script lang="ts">
  import ExternalLink from "@lucide/svelte/icons/external-link";
  import { type view, Workspaces } from "@/backend";
  import { attempt } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import IconButton from "@/ui/IconButton.svelte";
  import Mark from "./Mark.svelte";

  const { offer }: { offer: view.Offer } = $props();
</script>

<article class="row" aria-label={offer.title}>
  <Mark {offer} />
  <div class="about grow">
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
    <p class="clip muted small">{offer.description}</p>
  </div>
  <Badge tone={offer.missing ? "warning" : "neutral"}
    >{offer.missing ? `needs ${offer.runner}` : offer.runner || "hosted"}</Badge
  >
  <IconButton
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
  .about {
    margin-left: var(--s1);
  }
  .category {
    flex-shrink: 100;
  }
</style>
