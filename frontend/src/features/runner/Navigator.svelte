<script lang="ts">
  import { untrack } from "svelte";
  import { view } from "@/backend";
  import type { Query } from "@/state/async.svelte";
  import { ui, type WorkbenchRequest } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Search from "@/ui/Search.svelte";
  import Tabs from "@/ui/Tabs.svelte";
  import type { Bench } from "./bench.svelte";
  import EntryList, { type Entry } from "./EntryList.svelte";
  import History from "./History.svelte";
  import { itemsOn, type Shelf, whyEmpty } from "./library.svelte";

  interface Props {
    card: view.Card;
    bench: Bench;
    tools: Query<view.Runnable[]>;
    /** The user means to work on what is chosen, and is not only passing it with the arrow keys. */
    onenter: () => void;
    onrepeat: (past: view.Outcome) => void;
  }

  type Tab = "tools" | Shelf;

  const { card, bench, tools, onenter, onrepeat }: Props = $props();
  const chosenTab = $derived(tabOf(ui.workbench.item));
  let tab = $derived<Tab>(chosenTab);
  let query = $state("");
  const items = itemsOn(
    () => (tab !== "tools" && bench.attachments > 0 ? tab : undefined),
    () => card,
  );
  const listing = $derived(tab === "tools" ? tools : items);
  const entries = $derived.by(() => {
    if (tab === "tools") return tools.value?.map(toolEntry);
    return items.value?.filter((item) => tabOf(item) === tab).map(itemEntry);
  });
  const searched = $derived(entries?.map(({ label, about }) => `${label} ${about}`.toLowerCase()) ?? []);
  const shown = $derived.by(() => {
    const needle = query.toLowerCase();
    return entries?.filter((_, index) => searched[index]?.includes(needle)) ?? [];
  });
  const emptiness = $derived.by(() => {
    if (entries?.length) return "Nothing matches.";
    return entries || card.state !== view.State.Connected ? whyEmpty(card) : "Listing…";
  });

  function tabOf(item: view.Item | undefined): Tab {
    if (!item) return "tools";
    return item.kind === view.ItemKind.Prompt ? "prompts" : "resources";
  }

  function keyOf({ tool, item }: WorkbenchRequest): string {
    return item ? `${item.kind} ${item.key}` : `tool ${tool}`;
  }

  function toolEntry(tool: view.Runnable): Entry {
    const request = { id: bench.id, tool: tool.name };
    return {
      key: keyOf(request),
      request,
      label: tool.label,
      about: tool.description,
      isDestructive: tool.destructive,
    };
  }

  function itemEntry(item: view.Item): Entry {
    const request = { id: bench.id, item };
    const about = item.kind === view.ItemKind.Prompt ? item.description : item.address;
    return { key: keyOf(request), request, label: item.label, about, isDestructive: false };
  }

  /** A tool comes back with its last result. */
  function choose({ request }: Entry): void {
    if (keyOf(request) === keyOf(ui.workbench)) return;
    ui.workbench = request;
    void bench.show(bench.history.value?.find((past) => past.tool === request.tool));
  }

  $effect(() => {
    void tab;
    untrack(() => (query = ""));
  });
</script>

<div class="navigator" data-navigator>
  <Tabs
    label="What the server offers"
    bind:value={tab}
    tabs={[
      { value: "tools", label: "Tools" },
      { value: "resources", label: "Resources" },
      { value: "prompts", label: "Prompts" },
    ]}
  />
  <div class="offered" role="tabpanel" aria-label={tab}>
    <div class="filter row">
      <Search main label="Filter {tab}" results="[data-navigator] [role=listbox]" bind:value={query} />
    </div>
    {#if listing.problem}
      <div class="note stack small" role="alert">
        <p class="wrap">{listing.problem.cause}</p>
        <Button small onclick={() => listing.reload()}>Try again</Button>
      </div>
    {:else if shown.length > 0}
      <EntryList
        label={tab}
        entries={shown}
        chosen={keyOf(ui.workbench)}
        mono={tab === "tools"}
        onchoose={choose}
        {onenter}
      />
    {:else}
      <p class="note muted small">{emptiness}</p>
    {/if}
  </div>
  <History {bench} {onrepeat} />
</div>

<style>
  .navigator,
  .offered {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .navigator :global([role="tablist"]) {
    height: var(--bar);
    padding: 0 var(--s1);
    font-size: var(--small);
  }
  .filter {
    padding: var(--s2);
  }
  .note {
    align-items: start;
    padding: var(--s1) var(--s3);
  }
</style>
