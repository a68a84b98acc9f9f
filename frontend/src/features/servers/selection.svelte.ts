import { SvelteSet } from "svelte/reactivity";
import type { view } from "@/backend";

/** The cards that are ticked, to be changed together. */
class Selection {
  #ids = new SvelteSet<string>();
  /** Where a range starts: the card that was last ticked by itself. */
  #anchor = "";

  get isActive(): boolean {
    return this.#ids.size > 0;
  }

  has(id: string): boolean {
    return this.#ids.has(id);
  }

  /** Returns those of some cards that are ticked. Only cards that are shown are ever acted on. */
  among(cards: view.Card[]): view.Card[] {
    return this.isActive ? cards.filter((card) => this.has(card.id)) : [];
  }

  toggle(id: string): void {
    if (!this.#ids.delete(id)) this.#ids.add(id);
    this.#anchor = id;
  }

  add(cards: view.Card[]): void {
    for (const card of cards) this.#ids.add(card.id);
  }

  /** Ticks every card from the last one ticked to another, in the order shown. */
  extendTo(id: string, ordered: view.Card[]): void {
    const to = ordered.findIndex((card) => card.id === id);
    const anchor = ordered.findIndex((card) => card.id === this.#anchor);
    const from = anchor < 0 ? to : anchor;
    this.add(ordered.slice(Math.min(from, to), Math.max(from, to) + 1));
  }

  /** Unticks the cards that are no longer shown, so that none comes back ticked. */
  keepOnly(cards: view.Card[]): void {
    if (!this.isActive) return;
    const shown = new Set(cards.map((card) => card.id));
    for (const id of this.#ids) if (!shown.has(id)) this.#ids.delete(id);
  }

  clear = (): void => {
    this.#ids.clear();
    this.#anchor = "";
  };
}

export const selection = new Selection();
