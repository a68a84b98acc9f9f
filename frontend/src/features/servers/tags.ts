import type { LucideIcon } from "@lucide/svelte";
import KeyRound from "@lucide/svelte/icons/key-round";
import { plan, view } from "@/backend";
import { allows, describeAccount, noteOn, scopeLabel } from "@/state/cards";
import { moveKeys, SSH_CAUTION } from "@/state/keys.svelte";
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
  /** Makes it an action, for which the icon can stand. */
  icon?: LucideIcon;
  /** An action's name for screen readers. */
  label?: string;
  /** Leads to what it tells of. */
  run?: () => void;
}

function showFailures(card: view.Card): void {
  usage.sought = card.name;
  ui.page = "usage";
}

function keyTag(card: view.Card): Tag {
  return {
    text: "Move to keychain",
    tone: "accent",
    tip: `Move to keychain: its entry holds a key in plain text. ${SSH_CAUTION}`,
    icon: KeyRound,
    label: `Move to keychain: the key of ${card.name}`,
    run: () => moveKeys([card.id]),
  };
}

/** Returns what sets a server apart, the most pressing first. A plain global one that works has no tag. */
export function tagsOf(card: view.Card, isNewcomer: boolean): Tag[] {
  const tags: Tag[] = [];
  if (isNewcomer) {
    const tip = "It does not match. It is shown because it was added since you narrowed the list.";
    tags.push({ text: "just added", tone: "accent", tip });
  }
  const note = noteOn(card);
  if (card.lastGood) tags.push({ text: note, tone: "warning" });
  if (card.warnings) {
    const text = counted(card.warnings.length, "warning");
    tags.push({ text, tone: "warning", tip: card.warnings.join("\n"), run: () => ui.show(card.id, "config") });
  }

  // A server that does not connect already says what is wrong with it.
  const failing = card.state === view.State.Connected && usage.byName.get(card.name)?.failing;
  if (failing) {
    tags.push({ text: "calls failing", tone: "danger", tip: describeFailing(failing), run: () => showFailures(card) });
  }
  if (allows(card, view.Action.MoveKeys)) tags.push(keyTag(card));
  if (card.changeCount > 0) tags.push({ text: counted(card.changeCount, "tool change"), tone: "warning" });
  if (card.scope !== plan.Scope.Global || card.overridden) {
    tags.push({ text: scopeLabel(card), tone: "accent", tip: note });
  }
  if (note && !card.lastGood && !card.overridden) tags.push({ text: note, tone: "accent" });
  const newer = newerVersion(card);
  if (newer) tags.push({ text: `${newer} available`, tone: "accent" });
  if (card.account?.signedIn) tags.push({ text: "signed in", tip: describeAccount(card.account) });
  return tags;
}
