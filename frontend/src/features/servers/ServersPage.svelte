<script lang="ts">
  import FileX from "@lucide/svelte/icons/file-x";
  import SearchX from "@lucide/svelte/icons/search-x";
  import { type Snippet, untrack } from "svelte";
  import { innerWidth } from "svelte/reactivity/window";
  import { Feed, type view } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Empty from "@/ui/Empty.svelte";
  import CardList from "./CardList.svelte";
  import Toolbar from "./Toolbar.svelte";
  import Welcome from "./Welcome.svelte";

  const { pane }: { pane: Snippet<[view.Card]> } = $props();
  const RAIL = 56;
  const ROOM_FOR_BOTH = 1084;

  const search = new Query(() => (ui.query.trim() ? feed.after(Feed.Search(ui.query)) : undefined));
  const matches = $derived(search.value && new Map(search.value.map((match) => [match.id, match])));
  const cards = $derived(
    feed.cards.filter((card) => (ui.filter === "all" || card.state === ui.filter) && (matches?.has(card.id) ?? true)),
  );
  const selected = $derived(feed.byId.get(ui.selected));

  // Widths are worked out, not measured, so that opening the pane lays the cards out once.
  const width = $derived((innerWidth.current ?? 0) - RAIL);
  const covered = $derived(selected !== undefined && width < ROOM_FOR_BOTH);
  const paneWidth = $derived(covered ? width : Math.min(Math.max(460, 0.38 * width), 680));

  // In a narrow window the pane takes the list's place, and with it the focus.
  function takeFocusIfAlone(pane: HTMLElement): void {
    if (untrack(() => covered)) pane.focus();
  }

  function clear(): void {
    ui.query = "";
    ui.filter = "all";
  }
</script>

<div class={{ covered }}><Toolbar /></div>
<div class="split">
  <div class={["list", { covered }]}>
    {#if cards.length > 0}
      <CardList {cards} {matches} width={selected && !covered ? width - paneWidth : width} />
    {:else if feed.cards.length > 0}
      <Empty icon={SearchX} title="No server matches"><Button onclick={clear}>Clear search and filter</Button></Empty>
    {:else if feed.snapshot.notices?.some((notice) => notice.path.endsWith("mcp.json"))}
      <Empty icon={FileX} title="No servers can be loaded" text="They appear as soon as the file above is mended." />
    {:else if feed.snapshot.ready}
      <Welcome />
    {/if}
  </div>
  {#if selected}
    <aside
      class={{ beside: !covered }}
      style:width="{paneWidth}px"
      aria-label="Details of {selected.name}"
      tabindex="-1"
      {@attach takeFocusIfAlone}
    >
      {@render pane(selected)}
    </aside>
  {/if}
</div>

<style>
  .split {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .list,
  aside {
    display: flex;
    flex: 1;
    flex-direction: column;
    outline: none;
  }
  .covered {
    display: none;
  }
  .beside {
    flex: none;
    border-left: 1px solid var(--line);
  }
</style>
