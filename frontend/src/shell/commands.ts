import { tick } from "svelte";
import { Feed } from "@/backend";
import { feed } from "@/state/feed.svelte";
import { attempt, undo } from "@/state/toasts.svelte";
import { ui } from "@/state/ui.svelte";
import { chooseWorkspace, openConfig } from "@/state/workspace";
import { MOD } from "@/ui/format";
import { PAGES } from "./pages";

export interface Command {
  /** The server that it acts on. */
  subject?: string;
  label: string;
  key?: string;
  /** The key goes with Ctrl, or ⌘ on a Mac. */
  mod?: boolean;
  run: () => void;
}

async function focusSearch(): Promise<void> {
  const isShown = (): boolean => Boolean(document.querySelector("[data-search]")?.clientWidth);
  if (!isShown()) ui.page = "servers";
  await tick();
  if (!isShown()) ui.selected = "";
  await tick();
  document.querySelector<HTMLInputElement>("[data-search]")?.focus();
}

export const COMMANDS: Command[] = [
  { label: "Command palette", key: "k", mod: true, run: () => ui.open({ kind: "palette" }) },
  { label: "Add server", key: "n", mod: true, run: () => ui.open({ kind: "editor", id: "" }) },
  { label: "Import servers", key: "i", mod: true, run: () => ui.open({ kind: "import" }) },
  { label: "Search", key: "/", run: focusSearch },
  { label: "Undo the last change", key: "z", mod: true, run: () => undo() },
  { label: "Refresh all servers", key: "r", mod: true, run: () => attempt(Feed.Refresh()) },
  { label: "Open folder", key: "o", mod: true, run: chooseWorkspace },
  { label: "Open main mcp.json", run: () => openConfig("global") },
  { label: "Open project mcp.json", run: () => openConfig("project") },
  { label: "Decide on trust", run: () => feed.workspace.path && ui.open({ kind: "trust" }) },
  { label: "Keyboard shortcuts", key: "?", run: () => ui.open({ kind: "keys" }) },
  { label: "Close the side pane", key: "Escape", run: ui.closePane },
  ...PAGES.map(({ page, label, key }) => ({ label: `Go to ${label}`, key, run: () => (ui.page = page) })),
];

export function keysOf({ key, mod }: Command): string {
  return `${mod ? MOD : ""}${key === "Escape" ? "Esc" : (key?.toUpperCase() ?? "")}`;
}

export function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return;
  const mod = event.ctrlKey || event.metaKey;
  const command = COMMANDS.find(({ key, mod: needsMod = false }) => key === event.key && needsMod === mod);
  const typing =
    event.target instanceof Element &&
    event.target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
  if (!command || (typing && (event.key === "z" || (!mod && event.key !== "Escape")))) return;
  event.preventDefault();
  command.run();
}
