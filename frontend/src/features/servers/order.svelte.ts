import type { view } from "@/backend";
import { needsAttention } from "@/state/cards";
import { usage } from "@/state/usage.svelte";

export type Order = "attention" | "calls" | "recency";

/** The order of the cards, which lasts until the window closes. */
export const cardOrder = $state<{ by: Order }>({ by: "attention" });

/** Cards with lower ranks come first. */
export function rankOf(card: view.Card): number {
  if (cardOrder.by === "attention" || !usage.recent) return Number(!needsAttention(card));
  const use = usage.byName.get(card.name);
  if (!use?.lastUsed) return 0;
  return cardOrder.by === "calls" ? -use.calls : -Date.parse(use.lastUsed);
}

/** How far the list is scrolled, in rows, with what it listed and had open. It outlasts a visit to another view. */
export const listPlace = $state({ top: 0, listing: "", opened: "" });
