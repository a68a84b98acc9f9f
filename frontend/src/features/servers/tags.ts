import { plan, view } from "@/backend";
import { describeAccount, noteOn, scopeLabel } from "@/state/cards";
import { newerVersion } from "@/state/pins.svelte";
import { ui } from "@/state/ui.svelte";
import { usage } from "@/state/usage.svelte";
import { counted } from "@/ui/format";
import type { Tone } from "@/ui/tone";
import { describeFailing } from "@/ui/use";

export interface Tag {
  text: string;
  tone?: Tone;
  tip?: string;
  /** It is cut short rather than push its neighbours out. */
  yields?: boolean;
  /** Leads to what it tells of. */
  run?: () => void;
}

function showFailures(card: view.Card): void {
  usage.sought = card.name;
  ui.page = "usage";
}

/** Returns what sets a server apart. A plain global one that works has no tag. */
export function tagsOf(card: view.Card, isNewcomer: boolean): Tag[] {
  const tags: Tag[] = [];
  if (isNewcomer) {
    const tip = "It does not match. It is shown because it was added since you narrowed the list.";
    tags.push({ text: "just added", tone: "accent", tip });
  }
  if (card.scope !== plan.Scope.Global || card.overridden) {
    tags.push({ text: scopeLabel(card), tone: "accent", tip: noteOn(card), yields: true });
  }
  if (card.warnings) {
    const text = counted(card.warnings.length, "warning");
    tags.push({ text, tone: "warning", tip: card.warnings.join("\n"), run: () => ui.show(card.id, "config") });
  }
  if (card.changeCount > 0) tags.push({ text: counted(card.changeCount, "tool change"), tone: "warning" });

  // A server that does not connect already says what is wrong with it.
  const failing = card.state === view.State.Connected && usage.byName.get(card.name)?.failing;
  if (failing) {
    tags.push({ text: "calls failing", tone: "danger", tip: describeFailing(failing), run: () => showFailures(card) });
  }
  const newer = newerVersion(card);
  if (newer) tags.push({ text: `${newer} available`, tone: "accent" });
  if (card.account?.signedIn) tags.push({ text: "signed in", tip: describeAccount(card.account) });
  return tags;
}
