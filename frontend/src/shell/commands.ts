import { tick } from "svelte";
import { Feed, plan } from "@/backend";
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

/** Focuses the page's search box. Failing that it goes to the servers, and closes a side pane that covers theirs. */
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
  { label: "Open main mcp.json", run: () => openConfig(plan.Scope.Global) },
  { label: "Open project mcp.json", run: () => openConfig(plan.Scope.Project) },
  { label: "Decide on trust", run: () => feed.workspace.path && ui.open({ kind: "trust" }) },
  { label: "Keyboard shortcuts", key: "?", run: () => ui.open({ kind: "keys" }) },
  { label: "Close the side pane", key: "Escape", run: ui.closePane },
  ...PAGES.map(({ page, label, key }) => ({ label: `Go to ${label}`, key, run: () => (ui.page = page) })),
];

/** Returns a command's keys as they are shown. */
export function keysOf({ key = "", mod }: Command): string {
  const name = key === "Escape" ? "Esc" : key.toUpperCase();
  return mod ? MOD + name : name;
}

const TEXT_FIELDS = "input:not([type=checkbox], [type=radio]), textarea, select";

/** A text field keeps the keys that type, and its own undo. */
function worksInTextField({ key, mod }: Command): boolean {
  return mod ? key !== "z" : key === "Escape";
}

export function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return;
  const withMod = event.ctrlKey || event.metaKey;
  const command = COMMANDS.find(({ key, mod = false }) => key === event.key && mod === withMod);
  if (!command) return;
  const inTextField = event.target instanceof Element && event.target.matches(TEXT_FIELDS);
  if (inTextField && !worksInTextField(command)) return;
  event.preventDefault();
  command.run();
}
