import { SvelteMap } from "svelte/reactivity";
import { type pi, Servers, view } from "@/backend";
import { allows } from "./cards";
import { feed } from "./feed.svelte";
import { team } from "./team.svelte";
import { change } from "./toasts.svelte";

/** Where the user has said that changes to a server apply. It lasts until the window closes. */
const chosen = new SvelteMap<string, view.Where>();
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

/** A switch follows the user's choice of this project. Otherwise it changes the file that its value comes from. */
function switchScope(card: view.Card): view.Where | undefined {
  return chosenScope(card) === view.Where.Project ? view.Where.Project : undefined;
}

export function switchServer(card: view.Card, enabled: boolean): void {
  void change(Servers.Adjust(card.id, { where: switchScope(card), enabled }));
}

/** Says what a card's switch changes. */
export function switchCaption(card: view.Card): string {
  return scopeCaption(card, switchScope(card) ?? card.places.enabled);
}

export function exposeServer(id: string, exposure: pi.Exposure): void {
  const card = feed.byId.get(id);
  void change(Servers.Adjust(id, { where: card && chosenScope(card), exposure }));
}
