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
  import { isTextField, shortcutOf } from "@/ui/keys";
  import CardList from "./CardList.svelte";
  import { remove } from "./removal";
  import Split from "./Split.svelte";
  import { selection } from "./selection.svelte";
  import Toolbar from "./Toolbar.svelte";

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

  /** The selection's keys work wherever the focus is, but in the side pane and in what lies over the page. */
  function onkeydown(event: KeyboardEvent): void {
    const isElsewhere = event.target instanceof Element && event.target.closest("aside, dialog, [role=menu]");
    if (event.defaultPrevented || isElsewhere || covered) return;
    const shortcut = shortcutOf(event);
    const isTyping = isTextField(event.target);
    if (shortcut === "Escape" && selection.isActive) selection.clear();
    else if (shortcut === "Delete" && selection.isActive && !isTyping) void remove(selection.among(cards));
    else if (shortcut === "Mod+A" && !isTyping) selection.add(cards);
    else return;
    event.preventDefault();
  }

  function clear(): void {
    ui.query = "";
    ui.filter = "all";
  }
</script>

<svelte:document {onkeydown} />

{#snippet list()}
  {#if cards.length > 0}
    <CardList {cards} {matches} {fits} width={listWidth} />
  {:else if feed.cards.length > 0}
    <Empty icon={SearchX} title="No server matches"><Button onclick={clear}>Clear search and filter</Button></Empty>
  {:else if feed.snapshot.notices?.some((notice) => notice.path.endsWith("mcp.json"))}
    <Empty icon={FileX} title="No servers can be loaded" text="They appear as soon as the file above is mended." />
  {:else if feed.snapshot.ready}
    {#await import("./Welcome.svelte") then { default: Welcome }}
      <Welcome />
    {/await}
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
  <Toolbar shown={cards} />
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
