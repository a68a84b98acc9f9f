<script lang="ts">
  import CloudDownload from "@lucide/svelte/icons/cloud-download";
  import SearchX from "@lucide/svelte/icons/search-x";
  import { VList } from "virtua/svelte";
  import { Catalog, type view } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import Empty from "@/ui/Empty.svelte";
  import { counted, figure } from "@/ui/format";
  import Search from "@/ui/Search.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import Categories from "./Categories.svelte";
  import Featured from "./Featured.svelte";
  import OfferRow from "./OfferRow.svelte";
  import { registry } from "./sync.svelte";

  interface Found {
    listings: view.Listings;
    shelves?: view.Shelves;
  }

  let query = $state("");
  let category = $state("");
  const inRegistry = $derived(registry.source === "registry");
  const found = new Query(() => {
    void registry.action.busy; // the list is searched again when a sync ends
    return feed.after(inRegistry ? inTheRegistry() : inTheBundle());
  });
  const listings = $derived(found.value?.listings);
  const shelves = $derived(found.value?.shelves);
  const syncing = registry.action;
  // The featured entries are the list's first item, so that they scroll away with it.
  const featured = $derived(shelves?.featured && !category ? [shelves.featured] : []);
  const items = $derived([...featured, ...(listings?.entries ?? [])]);

  async function inTheRegistry(): Promise<Found> {
    return { listings: await Catalog.SearchRegistry(query) };
  }

  async function inTheBundle(): Promise<Found> {
    const [listings, shelves] = await Promise.all([Catalog.Search(query, category), Catalog.Shelves(query.trim())]);
    return { listings, shelves };
  }

  /** A new search starts in every category, so that none hides what it finds. */
  function search(text: string): void {
    query = text;
    category = "";
  }
</script>

<div class="toolbar row">
  <Search main label="Search the catalog" bind:value={() => query, search} />
  <Segmented
    label="Source"
    value={registry.source}
    options={[
      { value: "bundled", label: "Well known" },
      { value: "registry", label: "MCP Registry" },
    ]}
    onchange={(chosen) => (registry.source = chosen)}
  />
  <span class="note clip muted small">
    {#if listings?.entries && listings.total > listings.entries.length}
      First {listings.entries.length} of
    {/if}
    {counted(listings?.total ?? 0, "server")}{#if listings?.syncedAt}
      , synced {new Date(listings.syncedAt).toLocaleDateString(undefined, { dateStyle: "medium" })}
    {/if}
  </span>
  {#if inRegistry}
    <Button icon={CloudDownload} disabled={syncing.busy} onclick={() => registry.start(query)}
      >{query.trim() ? "Search online" : "Sync"}</Button
    >
  {/if}
</div>
{#if syncing.busy}
  <Callout banner tone="accent">
    Reading the Registry: {figure(feed.snapshot.activity.synced)} so far…
    {#snippet actions()}
      <Button small onclick={() => Catalog.CancelSync()}>Cancel</Button>
    {/snippet}
  </Callout>
{:else if syncing.problem && inRegistry}
  <Callout banner tone="danger">{syncing.problem.cause} {syncing.problem.remedy}</Callout>
{/if}
<div class="columns">
  {#if shelves}
    <Categories categories={shelves.categories} bind:chosen={category} />
  {/if}
  <div class="list">
    {#if listings?.entries}
      {#key category}
        <VList data={items} itemSize={58} bufferSize={60}>
          {#snippet children(item)}
            {#if Array.isArray(item)}
              <Featured offers={item} />
            {:else}
              <OfferRow offer={item} />
            {/if}
          {/snippet}
        </VList>
      {/key}
    {:else if listings && query.trim() && query === registry.searched && inRegistry}
      <Empty icon={SearchX} title="No server matches" text="The MCP Registry lists none with that name." />
    {:else if listings && query.trim()}
      <Empty icon={SearchX} title="No server matches" text="The official MCP Registry may list one with that name.">
        <Button disabled={syncing.busy} onclick={() => registry.start(query)}>Search the Registry online</Button>
      </Empty>
    {:else if listings}
      <Empty
        icon={CloudDownload}
        title="The Registry has not been fetched"
        text="Anyone can list a server there, and none is reviewed. Patchbay contacts it only when you ask."
      >
        <Button kind="primary" disabled={syncing.busy} onclick={() => registry.start("")}>Sync now</Button>
      </Empty>
    {/if}
  </div>
</div>

<style>
  .toolbar {
    padding: var(--s2) var(--s3);
    border-bottom: 1px solid var(--line);
  }
  .columns,
  .list {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .list {
    flex-direction: column;
  }
  .note {
    margin-left: auto;
    padding-right: var(--s1);
  }
</style>
