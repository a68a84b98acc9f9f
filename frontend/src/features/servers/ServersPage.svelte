<script lang="ts">
  import FileX from "@lucide/svelte/icons/file-x";
  import SearchX from "@lucide/svelte/icons/search-x";
  import { type Snippet, untrack } from "svelte";
  import { Feed, type view } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import { layout } from "@/state/layout.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Empty from "@/ui/Empty.svelte";
  import CardList from "./CardList.svelte";
  import SelectionBar from "./SelectionBar.svelte";
  import Split from "./Split.svelte";
  import { selection } from "./selection.svelte";
  import Toolbar from "./Toolbar.svelte";
  import Welcome from "./Welcome.svelte";

  const { pane }: { pane: Snippet<[view.Card]> } = $props();

  const workspace = $derived(feed.workspace.path);
  const search = new Query(() => (ui.query.trim() ? feed.after(Feed.Search(ui.query)) : undefined));
  const matches = $derived(search.value && new Map(search.value.map((match) => [match.id, match])));
  // A search or a filter narrows the servers that were there when it was set, so that one added since is not missed.
  const searched = $derived.by(() => {
    void [ui.query, ui.filter, workspace];
    return untrack(() => feed.byId);
  });
  const fits = (card: view.Card): boolean =>
    (ui.filter === "all" || card.state === ui.filter) && (matches?.has(card.id) ?? true);
  const cards = $derived(feed.cards.filter((card) => !searched.has(card.id) || fits(card)));
  const selected = $derived(feed.byId.get(ui.selected));

  const covered = $derived(selected !== undefined && layout.paneIsAlone);
  const listWidth = $derived(layout.mainWidth * (selected && !covered ? 1 - layout.paneShare / 100 : 1));

  $effect.pre(() => selection.keepOnly(cards));
  $effect(() => {
    void workspace;
    return selection.clear;
  });

  // A pane that takes the list's place takes the focus too.
  function takeFocusIfAlone(pane: HTMLElement): void {
    if (untrack(() => covered)) pane.focus();
  }

  function clear(): void {
    ui.query = "";
    ui.filter = "all";
  }
</script>

{#snippet list()}
  {#if cards.length > 0}
    <CardList {cards} {matches} width={listWidth} />
  {:else if feed.cards.length > 0}
    <Empty icon={SearchX} title="No server matches"><Button onclick={clear}>Clear search and filter</Button></Empty>
  {:else if feed.snapshot.notices?.some((notice) => notice.path.endsWith("mcp.json"))}
    <Empty icon={FileX} title="No servers can be loaded" text="They appear as soon as the file above is mended." />
  {:else if feed.snapshot.ready}
    <Welcome />
  {/if}
{/snippet}

{#snippet details()}
  {#if selected}
    <aside aria-label="Details of {selected.name}" tabindex="-1" {@attach takeFocusIfAlone}>
      {@render pane(selected)}
    </aside>
  {/if}
{/snippet}

<div hidden={covered}>
  {#if selection.isActive}
    <SelectionBar shown={cards} />
  {:else}
    <Toolbar />
  {/if}
</div>
<Split {list} pane={selected && details} />

<style>
  aside {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    outline: none;
  }
</style>
