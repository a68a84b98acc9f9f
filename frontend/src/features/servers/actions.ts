import type { LucideIcon } from "@lucide/svelte";
import LogIn from "@lucide/svelte/icons/log-in";
import Pencil from "@lucide/svelte/icons/pencil";
import RotateCw from "@lucide/svelte/icons/rotate-cw";
import Unplug from "@lucide/svelte/icons/unplug";
import { Servers, SignIns, view } from "@/backend";
import { allows } from "@/state/cards";
import { reinstall } from "@/state/pins.svelte";
import { switchServer } from "@/state/scope";
import { attempt, change } from "@/state/toasts.svelte";
import { ui } from "@/state/ui.svelte";
import { chooseWorkspace } from "@/state/workspace";
import type { MenuItem } from "@/ui/menu.svelte";

export function signOut(card: view.Card): void {
  void change(SignIns.SignOut(card.id));
}

type WithIcon = MenuItem & { icon: LucideIcon };

export function reconnect(card: view.Card): WithIcon {
  return {
    label: "Reconnect",
    icon: RotateCw,
    disabled: !allows(card, view.Action.Reconnect),
    run: () => attempt(Servers.Reconnect(card.id)),
  };
}

export function disconnect(card: view.Card): WithIcon {
  return {
    label: "Disconnect",
    icon: Unplug,
    disabled: !allows(card, view.Action.Disconnect),
    run: () => attempt(Servers.Disconnect(card.id)),
  };
}

export function signIn(card: view.Card): MenuItem {
  return { label: "Sign in", icon: LogIn, run: () => ui.open({ kind: "sign-in", id: card.id }) };
}

export function edit(card: view.Card): MenuItem {
  return { label: "Edit", icon: Pencil, run: () => ui.open({ kind: "editor", id: card.id }) };
}

export function toggle(card: view.Card): MenuItem {
  return {
    label: card.enabled ? "Disable" : "Enable",
    disabled: !allows(card, view.Action.Adjust),
    run: () => switchServer(card, !card.enabled),
  };
}

/** Disconnect while the server runs, and otherwise Reconnect. */
export function connectionAction(card: view.Card): WithIcon {
  return allows(card, view.Action.Disconnect) ? disconnect(card) : reconnect(card);
}

/** The one thing that a card's state calls for, if any. */
export function nextStep(card: view.Card): MenuItem | undefined {
  switch (card.nextStep) {
    case view.Action.Approve:
      return { label: "Review", run: () => ui.open({ kind: "approve", id: card.id }) };
    case view.Action.Trust:
      return { label: "Trust…", run: () => ui.open({ kind: "trust" }) };
    case view.Action.OpenFolder:
      return { label: "Open folder", run: chooseWorkspace };
    case view.Action.Fix:
      return { label: "Fix…", run: () => ui.open({ kind: "fix", findingId: card.fixId }) };
    case view.Action.SignIn:
      return signIn(card);
    case view.Action.Reinstall:
      return { label: "Reinstall", run: () => reinstall(card.id) };
    case view.Action.Edit:
      return edit(card);
    default:
      return undefined;
  }
}

/** The menu's code is loaded on first use, to keep it out of the launch. */
export async function loadCardMenu(card: view.Card): Promise<MenuItem[]> {
  const { cardMenu } = await import("./menu");
  return cardMenu(card);
}
