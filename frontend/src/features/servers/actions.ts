import Braces from "@lucide/svelte/icons/braces";
import Copy from "@lucide/svelte/icons/copy";
import FolderCog from "@lucide/svelte/icons/folder-cog";
import LogOut from "@lucide/svelte/icons/log-out";
import Pencil from "@lucide/svelte/icons/pencil";
import RotateCw from "@lucide/svelte/icons/rotate-cw";
import Terminal from "@lucide/svelte/icons/terminal";
import TextCursorInput from "@lucide/svelte/icons/text-cursor-input";
import Trash from "@lucide/svelte/icons/trash";
import Unplug from "@lucide/svelte/icons/unplug";
import { copyText, Servers, SignIns, type view } from "@/backend";
import { feed } from "@/state/feed.svelte";
import { attempt, change, toasts } from "@/state/toasts.svelte";
import { ui } from "@/state/ui.svelte";
import { chooseWorkspace } from "@/state/workspace";
import type { MenuItem } from "@/ui/menu.svelte";

export function adjust(card: view.Card, adjustment: view.Adjustment): void {
  void change(Servers.Adjust(card.id, adjustment));
}

export function signOut(card: view.Card): void {
  void change(SignIns.SignOut(card.id));
}

function isRunning(card: view.Card): boolean {
  return card.state === "connected" || card.state === "connecting" || card.retrying;
}

function reconnect(card: view.Card): MenuItem {
  const disabled = card.invalid || !card.enabled || (card.hold !== "" && card.hold !== "user");
  return { label: "Reconnect", icon: RotateCw, disabled, run: () => attempt(Servers.Reconnect(card.id)) };
}

function disconnect(card: view.Card): MenuItem {
  return {
    label: "Disconnect",
    icon: Unplug,
    disabled: !isRunning(card),
    run: () => attempt(Servers.Disconnect(card.id)),
  };
}

function edit(card: view.Card): MenuItem {
  return {
    label: "Edit",
    icon: Pencil,
    disabled: card.scope === "extension",
    run: () => ui.open({ kind: "editor", id: card.id }),
  };
}

export function toggle(card: view.Card): MenuItem {
  const disabled = card.invalid || card.scope === "extension";
  return { label: card.enabled ? "Disable" : "Enable", disabled, run: () => adjust(card, { enabled: !card.enabled }) };
}

/** Disconnect while the server runs, and otherwise Reconnect. */
export function connectionAction(card: view.Card): MenuItem {
  return isRunning(card) ? disconnect(card) : reconnect(card);
}

/** The one thing that a card's state calls for, if any. */
export function nextStep(card: view.Card): MenuItem | undefined {
  if (card.hold === "approval") return { label: "Review", run: () => ui.open({ kind: "approve", id: card.id }) };
  if (card.hold === "trust") {
    return feed.workspace.path
      ? { label: "Trust…", run: () => ui.open({ kind: "trust" }) }
      : { label: "Open folder", run: chooseWorkspace };
  }
  if (card.fixId) return { label: "Fix…", run: () => ui.open({ kind: "fix", findingId: card.fixId }) };
  if (card.state === "needs-auth" && card.account)
    return { label: "Sign in", run: () => ui.open({ kind: "sign-in", id: card.id }) };
  return card.state === "failed" && card.scope !== "extension" ? edit(card) : undefined;
}

/** Asks first only when more than the entry is at stake. */
export async function remove(card: view.Card): Promise<void> {
  const impact = await attempt(Servers.Impact(card.id));
  if (impact?.overrides || impact?.signedIn) ui.open({ kind: "remove", id: card.id });
  else if (impact) await change(Servers.Remove(card.id));
}

async function share(card: view.Card, asCommand: boolean): Promise<void> {
  const shared = await attempt(Servers.Share(card.id, asCommand));
  if (shared && (await copyText(shared.text))) toasts.current = { text: `Copied ${card.name}.`, detail: shared.note };
}

export function cardMenu(card: view.Card): MenuItem[] {
  const perProject: MenuItem = {
    label: `${card.enabled ? "Disable" : "Enable"} in this project only`,
    icon: FolderCog,
    run: () => adjust(card, { where: "project", enabled: !card.enabled }),
  };
  const connection = [
    { ...reconnect(card), divided: true },
    disconnect(card),
    ...(card.account?.signedIn ? [{ label: "Sign out", icon: LogOut, run: () => signOut(card) }] : []),
  ];
  if (card.scope === "extension") return connection;
  return [
    edit(card),
    { label: "Rename", icon: TextCursorInput, run: () => ui.open({ kind: "rename", id: card.id }) },
    {
      label: "Duplicate",
      icon: Copy,
      run: () => change(Servers.Duplicate(card.id)).then((done) => done && ui.seek(done.cardId)),
    },
    ...(card.scope === "global" && !card.invalid && feed.workspace.trusted ? [perProject] : []),
    { label: "Copy as JSON", icon: Braces, divided: true, run: () => share(card, false) },
    { label: "Copy as pi command", icon: Terminal, run: () => share(card, true) },
    ...connection,
    { label: "Remove", icon: Trash, danger: true, divided: true, run: () => remove(card) },
  ];
}
