import { type pi, Servers, view } from "@/backend";
import { allows } from "./cards";
import { feed } from "./feed.svelte";
import { team } from "./team.svelte";
import { change } from "./toasts.svelte";

/** Where the user has said that changes to a server apply. It lasts until the window closes. */
const chosen = new Map<string, view.Where>();
const keyOf = (card: view.Card): string => `${feed.workspace.path} ${card.id}`;

export function chosenScope(card: view.Card): view.Where | undefined {
  return allows(card, view.Action.ChooseWhere) ? chosen.get(keyOf(card)) : undefined;
}

export function chooseScope(card: view.Card, where: view.Where): void {
  chosen.set(keyOf(card), where);
}

/** Says, at the head of a menu, what its choices change. Without a place, that is the one for the server's exposure. */
export function scopeCaption(card: view.Card | undefined, where?: view.Where): string {
  if (!card || !allows(card, view.Action.ChooseWhere)) return "";
  const place = where ?? chosenScope(card) ?? card.places.exposure;
  if (place !== view.Where.Project) return "Changes your global setting";
  return team.sharesFile ? "Changes this project only, in a file that git shares" : "Changes this project only";
}

export function exposeServer(id: string, exposure: pi.Exposure): void {
  const card = feed.byId.get(id);
  void change(Servers.Adjust(id, { where: card && chosenScope(card), exposure }));
}
