import { Servers, view } from "@/backend";
import { allows } from "@/state/cards";
import { change } from "@/state/toasts.svelte";

/** Returns the IDs of those cards that allow an action. */
export function idsAllowing(cards: view.Card[], action: view.Action): string[] {
  return cards.filter((card) => allows(card, action)).map((card) => card.id);
}

export function adjustAll(cards: view.Card[], adjustment: view.Adjustment): void {
  void change(Servers.AdjustAll(idsAllowing(cards, view.Action.Adjust), adjustment));
}

export function removeAll(cards: view.Card[]): void {
  void change(Servers.RemoveAll(idsAllowing(cards, view.Action.Edit)));
}
