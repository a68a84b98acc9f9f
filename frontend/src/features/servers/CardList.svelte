<script lang="ts">
  import { tick, untrack } from "svelte";
  import type { view } from "@/backend";
  import { feed } from "@/state/feed.svelte";
  import { layout } from "@/state/layout.svelte";
  import { ui } from "@/state/ui.svelte";
  import { cardButton, isUsingKeys } from "@/ui/focus";
  import { figure } from "@/ui/format";
  import { shortcutOf } from "@/ui/keys";
  import { type MenuItem, menu, openMenu } from "@/ui/menu.svelte";
  import { loadCardMenu } from "./actions";
  import Card from "./Card.svelte";
  import { cardOrder, listPlace, rankOf } from "./order.svelte";
  import Rows from "./Rows.svelte";
  import { remove } from "./removal";
  import { selection } from "./selection.svelte";
  import { rowAfterKey } from "./viewport";

  interface Props {
    cards: view.Card[];
    matches: Map<string, view.Match> | undefined;
    fits: (card: view.Card) => boolean;
    width: number;
  }

  const { cards, matches, fits, width }: Props = $props();
  const WIDE = 920;
  const CARD_HEIGHT = { wide: 58, narrow: 77 };
  // What a card's other columns take from the line of its tools.
  const BESIDE_TOOLS = { wide: 518, narrow: 270 };

  let section: HTMLElement;
  let list = $state<Rows<view.Card>>();
  let pointerInside = $state(false);
  const wide = $derived(width >= WIDE);
  const mainWidth = $derived(width - (wide ? BESIDE_TOOLS.wide : BESIDE_TOOLS.narrow));

  // While the pointer is among the cards, a change of state moves none.
  const ranks = new Map<string, number>();
  let places = new Map<string, number>();
  // A card keeps its row, and so the focus. While a search is typed, rows are refilled, which is cheaper than new ones.
  let rows = places;
  const ordered = $derived.by(() => {
    const held = pointerInside || menu.open !== undefined;
    if (!held) ranks.clear();
    for (const card of cards) ranks.set(card.id, ranks.get(card.id) ?? rankOf(card));
    const sorted = cards.toSorted((a, b) => (ranks.get(a.id) ?? 0) - (ranks.get(b.id) ?? 0));
    places = new Map(sorted.map((card, index) => [card.id, index]));
    if (!held && document.activeElement?.matches("[data-search]")) rows = places;
    return sorted;
  });

  // Another search, filter, order or workspace is read from its start.
  $effect.pre(() => {
    const listing = JSON.stringify([ui.query, ui.filter, cardOrder.by, feed.workspace.path]);
    if (listing === listPlace.listing) return;
    Object.assign(listPlace, { listing, top: 0 });
    if (untrack(() => list)) ui.sought = undefined; // a card sought as the list appears is meant for this listing
  });

  $effect(() => {
    const id = ui.selected;
    if (id === listPlace.opened) return;
    listPlace.opened = id;
    untrack(() => places.has(id) && list?.reveal(places.get(id) ?? 0));
  });

  // The view follows the card that is sought, or that the keys are on. It must, before that card's row is dropped.
  let keyedId = $state<string>();
  const followedAt = $derived(ordered.findIndex((card) => card.id === (ui.sought?.id ?? keyedId)));
  $effect.pre(() => {
    void [ui.sought, list];
    const at = followedAt;
    if (at >= 0) untrack(() => list?.reveal(at));
  });

  const idAt = (target: EventTarget | null): string | undefined =>
    target instanceof HTMLElement ? target.closest<HTMLElement>("[data-card]")?.dataset.card : undefined;

  function onfocusin({ target }: FocusEvent): void {
    keyedId = isUsingKeys() ? idAt(target) : undefined;
  }

  async function moveTo(card: view.Card | undefined): Promise<void> {
    if (!card) return;
    ui.sought = undefined;
    if (ui.selected) ui.selected = card.id;
    list?.reveal(places.get(card.id) ?? 0);
    await tick();
    document.querySelector<HTMLElement>(cardButton(card.id))?.focus({ preventScroll: true });
  }

  async function loadSelectionMenu(ticked: view.Card[]): Promise<MenuItem[]> {
    const { selectionMenu } = await import("./batch");
    return selectionMenu(ticked);
  }

  /** A right click on a ticked card is meant for all that are ticked. */
  function onmenu(event: MouseEvent, card: view.Card): void {
    event.preventDefault();
    const meant = selection.has(card.id) ? selection.among(ordered) : [card];
    if (meant.length > 1) void openMenu(event, loadSelectionMenu(meant), `${figure(meant.length)} servers`);
    else void openMenu(event, loadCardMenu(card));
  }

  /** Moves among the cards. With the focus on no control, the same keys lead into the list. */
  function navigate(event: KeyboardEvent): void {
    const from = places.get(idAt(event.target) ?? "");
    const isAroundList = event.target instanceof Node && event.target.contains(section) && section.offsetHeight > 0;
    if (!list || event.defaultPrevented || (from === undefined && !isAroundList)) return;
    const row = rowAfterKey(shortcutOf(event), from, list.viewport());
    if (row === undefined) return;
    event.preventDefault();
    void moveTo(ordered[row]);
  }

  function onkeydown(event: KeyboardEvent): void {
    const card = ordered[places.get(idAt(event.target) ?? "") ?? -1];
    if (!card) return;
    const actions: Record<string, () => unknown> = {
      ArrowRight: () => ui.enter(card.id),
      E: () => ui.open({ kind: "editor", id: card.id }),
      X: () => selection.toggle(card.id),
    };
    if (!selection.isActive) actions.Delete = () => remove([card]); // else the page takes it, for the selection
    const action = actions[shortcutOf(event)];
    if (!action) return;
    event.preventDefault();
    action();
  }
</script>

<svelte:document onkeydown={navigate} {onfocusin} />

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<section
  aria-label="Servers"
  bind:this={section}
  onwheel={() => (keyedId = undefined)}
  onpointerdown={() => (keyedId = undefined)}
  onpointermove={() => (pointerInside = true)}
  onpointerleave={() => (pointerInside = false)}
  {onkeydown}
>
  <Rows
    bind:this={list}
    bind:top={listPlace.top}
    items={ordered}
    key={(card) => rows.get(card.id) ?? card.id}
    rowHeight={wide ? CARD_HEIGHT.wide : CARD_HEIGHT.narrow}
    mostHeight={layout.listHeight}
  >
    {#snippet children(card)}
      <Card
        {card}
        match={matches?.get(card.id)}
        isNewcomer={!fits(card)}
        {wide}
        {onmenu}
        {mainWidth}
        onextend={(id) => selection.extendTo(id, ordered)}
      />
    {/snippet}
  </Rows>
</section>

<style>
  section {
    flex: 1;
    min-height: 0;
  }
</style>
