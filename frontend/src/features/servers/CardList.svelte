<script lang="ts">
  import { tick, untrack } from "svelte";
  import { VList, type VListHandle } from "virtua/svelte";
  import type { view } from "@/backend";
  import { needsAttention } from "@/state/cards";
  import { ui } from "@/state/ui.svelte";
  import { cardButton } from "@/ui/focus";
  import { menu } from "@/ui/menu.svelte";
  import { remove } from "./actions";
  import Card from "./Card.svelte";

  const { cards, matches, width }: { cards: view.Card[]; matches: Map<string, view.Match> | undefined; width: number } =
    $props();
  const WIDE = 1000;
  const FIXED_COLUMNS = 375;

  let list = $state<VListHandle>();
  let pointerInside = $state(false);
  const wide = $derived(width >= WIDE);
  const chipsWidth = $derived((width - FIXED_COLUMNS) * (wide ? 5 / 9 : 1));

  // Cards that need attention come first, but none moves while the pointer is among them.
  let places = new Map<string, number>();
  // A card keeps its row, and so the focus. While the user types a search, rows are refilled, which is cheaper than new ones.
  let rows = places;
  const ordered = $derived.by(() => {
    const held = pointerInside || menu.open !== undefined;
    const rank = (card: view.Card): number =>
      held ? (places.get(card.id) ?? places.size) : Number(!needsAttention(card));
    const sorted = cards.toSorted((a, b) => rank(a) - rank(b));
    places = new Map(sorted.map((card, index) => [card.id, index]));
    if (!held && document.activeElement?.matches("[data-search]")) rows = places;
    return sorted;
  });

  $effect(() => {
    const id = ui.selected;
    untrack(() => places.has(id) && list?.scrollToIndex(places.get(id) ?? 0, { align: "nearest" }));
  });

  const soughtAt = $derived(ui.sought ? ordered.findIndex((card) => card.id === ui.sought?.id) : -1);
  $effect(() => {
    const at = soughtAt;
    if (ui.sought && at >= 0) untrack(() => list?.scrollToIndex(at, { align: "nearest" }));
  });

  async function onkeydown(event: KeyboardEvent): Promise<void> {
    const id =
      event.target instanceof HTMLElement ? event.target.closest<HTMLElement>("[data-card]")?.dataset.card : undefined;
    const at = places.get(id ?? "") ?? 0;
    const [card, next] = [ordered[at], ordered[at + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? Number.NaN)]];
    if (card && event.key === "Delete") return remove(card);
    if (card && event.key === "ArrowRight") return ui.enter(card.id);
    if (card && event.key === "e" && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      return ui.open({ kind: "editor", id: card.id });
    }
    if (!next) return;
    event.preventDefault();
    ui.sought = undefined;
    if (ui.selected) ui.selected = next.id;
    await tick();
    document.querySelector<HTMLElement>(cardButton(next.id))?.focus();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<section
  aria-label="Servers"
  onpointermove={() => (pointerInside = true)}
  onpointerleave={() => (pointerInside = false)}
  {onkeydown}
>
  <VList
    bind:this={list}
    data={ordered}
    getKey={(card) => rows.get(card.id) ?? card.id}
    itemSize={wide ? 62 : 77}
    bufferSize={80}
  >
    {#snippet children(card)}
      <Card {card} match={matches?.get(card.id)} {wide} {chipsWidth} />
    {/snippet}
  </VList>
</section>

<style>
  section {
    flex: 1;
    min-height: 0;
  }
</style>
