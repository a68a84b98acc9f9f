import Braces from "@lucide/svelte/icons/braces";
import Copy from "@lucide/svelte/icons/copy";
import FlaskConical from "@lucide/svelte/icons/flask-conical";
import FolderCog from "@lucide/svelte/icons/folder-cog";
import LogOut from "@lucide/svelte/icons/log-out";
import Pencil from "@lucide/svelte/icons/pencil";
import Share from "@lucide/svelte/icons/share";
import Terminal from "@lucide/svelte/icons/terminal";
import TextCursorInput from "@lucide/svelte/icons/text-cursor-input";
import Trash from "@lucide/svelte/icons/trash";
import { copyText, Servers, view } from "@/backend";
import { allows } from "@/state/cards";
import { packageActions } from "@/state/packages";
import { OVERRIDE_CAUTION, team } from "@/state/team.svelte";
import { attempt, change, toasts } from "@/state/toasts.svelte";
import { ui } from "@/state/ui.svelte";
import type { MenuItem } from "@/ui/menu.svelte";
import { disconnect, edit, reconnect, signIn, signOut } from "./actions";
import { remove } from "./removal";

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
    run: () => change(Servers.Adjust(card.id, { where: view.Where.Project, enabled: !card.enabled })),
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
