import type { view } from "@/backend";

/**
 * Returns the cards that a snapshot stands for, by ID and in its order. A snapshot carries only the cards that have
 * changed. The others keep their identity, so that their rows do not render again.
 */
export function mergeCards(known: ReadonlyMap<string, view.Card>, snapshot: view.Snapshot): Map<string, view.Card> {
  const changed = new Map(snapshot.changed?.map((card) => [card.id, card]));
  const cards = new Map<string, view.Card>();
  for (const id of snapshot.order ?? []) {
    const card = changed.get(id) ?? known.get(id);
    if (card) cards.set(id, card);
  }
  return cards;
}

/** Reports whether a broken file was mended, or the workspace trusted or left, between two snapshots. */
export function isRecovery(before: view.Snapshot, after: view.Snapshot): boolean {
  const isStillBroken = (path: string): boolean => after.notices?.some((notice) => notice.path === path) ?? false;
  const wasMended = before.notices?.some(({ path }) => path !== "" && !isStillBroken(path)) ?? false;
  const wasTrusted = after.workspace.trusted && !before.workspace.trusted;
  return wasMended || wasTrusted || after.workspace.path !== before.workspace.path;
}
