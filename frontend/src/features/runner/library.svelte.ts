import { Runner, view } from "@/backend";
import { Query } from "@/state/async.svelte";
import { feed } from "@/state/feed.svelte";

export type Shelf = "resources" | "prompts";

/** A server's resources or prompts, listed again whenever it restarts or says that they have changed. */
export function itemsOn(shelf: () => Shelf | undefined, card: () => view.Card): Query<view.Item[]> {
  // Each is derived, so that the rest of a snapshot causes no listing.
  const id = $derived(card().id);
  const stamp = $derived(card().detailStamp);
  const changes = $derived(feed.snapshot.activity.listChanges);
  const isOffered = $derived(shelf() === "prompts" ? card().hasPrompts : card().hasResources);
  const isConnected = $derived(card().state === view.State.Connected);
  return new Query(() => {
    void [stamp, changes];
    if (!shelf() || !isConnected) return undefined;
    if (!isOffered) return Promise.resolve([]);
    return shelf() === "prompts" ? Runner.Prompts(id) : Runner.Resources(id);
  });
}

export function whyEmpty(card: view.Card): string {
  return card.state === view.State.Connected ? "The server offers none." : "They appear when the server connects.";
}
