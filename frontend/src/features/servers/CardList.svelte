<script lang="ts">
  import { tick, untrack } from "svelte";
  import type { view } from "@/backend";
  import { layout } from "@/state/layout.svelte";
  import { ui } from "@/state/ui.svelte";
  import { cardButton } from "@/ui/focus";
  import { figure } from "@/ui/format";
  import { shortcutOf } from "@/ui/keys";
  import { type MenuItem, menu, openMenu } from "@/ui/menu.svelte";
  import { loadCardMenu } from "./actions";
  import Card from "./Card.svelte";
  import { rankOf } from "./order.svelte";
  import Rows from "./Rows.svelte";
  import { remove } from "./removal";
  import { selection } from "./selection.svelte";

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
  const BESIDE_TOOLS = { wide: 512, narrow: 264 };

  let list = $state<Rows<view.Card>>();
  let pointerInside = $state(false);
  const wide = $derived(width >= WIDE);
  const chipsWidth = $derived(width - (wide ? BESIDE_TOOLS.wide : BESIDE_TOOLS.narrow));

  // No card moves while the pointer is among them.
  let places = new Map<string, number>();
  // A card keeps its row, and so the focus. While a search is typed, rows are refilled, which is cheaper than new ones.
  let rows = places;
  const ordered = $derived.by(() => {
    const held = pointerInside || menu.open !== undefined;
    const rank = (card: view.Card): number => (held ? (places.get(card.id) ?? places.size) : rankOf(card));
    const sorted = cards.toSorted((a, b) => rank(a) - rank(b));
    places = new Map(sorted.map((card, index) => [card.id, index]));
    if (!held && document.activeElement?.matches("[data-search]")) rows = places;
    return sorted;
  });

  // What a new search or filter finds is read from its start.
  $effect(() => {
    void [ui.query, ui.filter];
    untrack(() => list?.reveal(0));
  });

  $effect(() => {
    const id = ui.selected;
    untrack(() => places.has(id) && list?.reveal(places.get(id) ?? 0));
  });

  const soughtAt = $derived(ui.sought ? ordered.findIndex((card) => card.id === ui.sought?.id) : -1);
  $effect(() => {
    const at = soughtAt;
    if (ui.sought && at >= 0) untrack(() => list?.reveal(at));
  });

  async function moveTo(card: view.Card | undefined): Promise<void> {
    if (!card) return;
    ui.sought = undefined;
    if (ui.selected) ui.selected = card.id;
    await tick();
    document.querySelector<HTMLElement>(cardButton(card.id))?.focus();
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

  function onkeydown(event: KeyboardEvent): void {
    const row = event.target instanceof HTMLElement ? event.target.closest<HTMLElement>("[data-card]") : null;
    const at = places.get(row?.dataset.card ?? "") ?? -1;
    const card = ordered[at];
    if (!card) return;
    const actions: Record<string, () => unknown> = {
      ArrowUp: () => moveTo(ordered[at - 1]),
      ArrowDown: () => moveTo(ordered[at + 1]),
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

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<section
  aria-label="Servers"
  onpointermove={() => (pointerInside = true)}
  onpointerleave={() => (pointerInside = false)}
  {onkeydown}
>
  <Rows
    bind:this={list}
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
        {chipsWidth}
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
