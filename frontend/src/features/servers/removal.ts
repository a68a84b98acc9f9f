import { Keys, Servers, view } from "@/backend";
import { idsAllowing } from "@/state/cards";
import { attempt, change } from "@/state/toasts.svelte";
import { ui } from "@/state/ui.svelte";

/** Removes those of some servers that allow it. It asks first when more than one entry is at stake. */
export async function remove(cards: view.Card[]): Promise<void> {
  const ids = idsAllowing(cards, view.Action.Edit);
  if (ids.length > 1) return ui.open({ kind: "remove", ids });
  const impact = ids.length > 0 && (await attempt(Servers.Impact(ids)));
  if (!impact) return;
  const keys = await Keys.OnlyUsedBy(ids);
  const touchesSignIns = impact.signedIn || impact.sharedWith || impact.earlierHosts;
  if (impact.overrides || touchesSignIns || keys?.length) ui.open({ kind: "remove", ids });
  else await change(Servers.Remove(ids, false));
}
