import type { LucideIcon } from "@lucide/svelte";
import Braces from "@lucide/svelte/icons/braces";
import Copy from "@lucide/svelte/icons/copy";
import FlaskConical from "@lucide/svelte/icons/flask-conical";
import FolderCog from "@lucide/svelte/icons/folder-cog";
import LogIn from "@lucide/svelte/icons/log-in";
import LogOut from "@lucide/svelte/icons/log-out";
import Pencil from "@lucide/svelte/icons/pencil";
import RotateCw from "@lucide/svelte/icons/rotate-cw";
import Share from "@lucide/svelte/icons/share";
import Terminal from "@lucide/svelte/icons/terminal";
import TextCursorInput from "@lucide/svelte/icons/text-cursor-input";
import Trash from "@lucide/svelte/icons/trash";
import Unplug from "@lucide/svelte/icons/unplug";
import { copyText, Servers, SignIns, view } from "@/backend";
import { allows } from "@/state/cards";
import { packageActions, reinstall } from "@/state/pins.svelte";
import { OVERRIDE_CAUTION, team } from "@/state/team.svelte";
import { attempt, change, toasts } from "@/state/toasts.svelte";
import { ui } from "@/state/ui.svelte";
import { chooseWorkspace } from "@/state/workspace";
import type { MenuItem } from "@/ui/menu.svelte";
import { remove } from "./removal";

export function adjust(card: view.Card, adjustment: view.Adjustment): void {
  void change(Servers.Adjust(card.id, adjustment));
}

export function signOut(card: view.Card): void {
  void change(SignIns.SignOut(card.id));
}

type WithIcon = MenuItem & { icon: LucideIcon };

function reconnect(card: view.Card): WithIcon {
  return {
    label: "Reconnect",
    icon: RotateCw,
    disabled: !allows(card, view.Action.Reconnect),
    run: () => attempt(Servers.Reconnect(card.id)),
  };
}

function disconnect(card: view.Card): WithIcon {
  return {
    label: "Disconnect",
    icon: Unplug,
    disabled: !allows(card, view.Action.Disconnect),
    run: () => attempt(Servers.Disconnect(card.id)),
  };
}

function signIn(card: view.Card): MenuItem {
  return { label: "Sign in", icon: LogIn, run: () => ui.open({ kind: "sign-in", id: card.id }) };
}

function edit(card: view.Card): MenuItem {
  return { label: "Edit", icon: Pencil, run: () => ui.open({ kind: "editor", id: card.id }) };
}

export function toggle(card: view.Card): MenuItem {
  return {
    label: card.enabled ? "Disable" : "Enable",
    disabled: !allows(card, view.Action.Adjust),
    run: () => adjust(card, { enabled: !card.enabled }),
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

async function share(card: view.Card, asCommand: boolean): Promise<void> {
  const shared = await attempt(Servers.Share(card.id, asCommand));
  if (shared && (await copyText(shared.text))) toasts.current = { text: `Copied ${card.name}.`, detail: shared.note };
}

async function duplicate(card: view.Card): Promise<void> {
  const done = await change(Servers.Duplicate(card.id));
  if (done) ui.seek(done.cardId);
}

export function cardMenu(card: view.Card): MenuItem[] {
  const connection: MenuItem[] = [{ ...reconnect(card), divided: true }, disconnect(card)];
  if (allows(card, view.Action.SignIn)) connection.push(signIn(card));
  if (allows(card, view.Action.SignOut)) connection.push({ label: "Sign out", icon: LogOut, run: () => signOut(card) });
  if (!allows(card, view.Action.Edit)) return connection;

  const editReplaced: MenuItem = {
    label: "Edit the user server that it replaces",
    icon: Pencil,
    run: () => ui.open({ kind: "editor", id: card.replaces }),
  };
  const perProject: MenuItem = {
    label: `${card.enabled ? "Disable" : "Enable"} in this project only`,
    detail: team.sharesFile ? `Git shares the file. ${OVERRIDE_CAUTION}` : undefined,
    icon: FolderCog,
    run: () => adjust(card, { where: view.Where.Project, enabled: !card.enabled }),
  };
  return [
    edit(card),
    ...(card.replaces ? [editReplaced] : []),
    { label: "Rename", icon: TextCursorInput, run: () => ui.open({ kind: "rename", id: card.id }) },
    { label: "Duplicate", icon: Copy, run: () => duplicate(card) },
    ...(allows(card, view.Action.ChooseWhere) ? [perProject] : []),
    { label: "Open in workbench", icon: FlaskConical, run: () => ui.openWorkbench({ id: card.id }) },
    { label: "Copy as JSON", icon: Braces, divided: true, run: () => share(card, false) },
    { label: "Copy as pi command", icon: Terminal, run: () => share(card, true) },
    { label: "Copy for…", icon: Share, run: () => ui.open({ kind: "export", id: card.id }) },
    ...packageActions(card),
    ...connection,
    { label: "Remove", icon: Trash, danger: true, divided: true, run: () => remove([card]) },
  ];
}
