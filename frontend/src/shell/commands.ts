import { tick } from "svelte";
import { Feed, plan } from "@/backend";
import { feed } from "@/state/feed.svelte";
import { pinAll } from "@/state/pins.svelte";
import { attempt, redo, undo } from "@/state/toasts.svelte";
import { ui } from "@/state/ui.svelte";
import { chooseWorkspace, openConfig } from "@/state/workspace";
import { MOD } from "@/ui/format";
import { isTextField, shortcutOf } from "@/ui/keys";
import { PAGES } from "./pages";
import type { Labelled } from "./ranking";

export interface Command extends Labelled {
  /** As shortcutOf names them. The first is the one that is shown. */
  keys?: string[];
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
  { label: "Command palette", keys: ["Mod+K"], run: () => ui.open({ kind: "palette" }) },
  { label: "Add server", keys: ["Mod+N"], run: () => ui.open({ kind: "editor", id: "" }) },
  { label: "Import servers", keys: ["Mod+I"], run: () => ui.open({ kind: "import" }) },
  { label: "Search", keys: ["/"], run: focusSearch },
  { label: "Undo the last change", keys: ["Mod+Z"], run: () => undo() },
  { label: "Redo", keys: ["Mod+Shift+Z", "Mod+Y"], run: () => redo() },
  { label: "Recent changes", keys: ["H"], run: () => ui.open({ kind: "history" }) },
  { label: "Refresh, and retry failed servers", keys: ["Mod+R"], run: () => attempt(Feed.Refresh()) },
  { label: "Restart all servers", run: () => attempt(Feed.RestartAll()) },
  { label: "Pin all servers", run: pinAll },
  { label: "Check for updates", run: () => ui.open({ kind: "updates" }) },
  { label: "Open folder", keys: ["Mod+O"], run: chooseWorkspace },
  { label: "Open main mcp.json", run: () => openConfig(plan.Scope.Global) },
  { label: "Open project mcp.json", run: () => openConfig(plan.Scope.Project) },
  { label: "Decide on trust", run: () => feed.workspace.path && ui.open({ kind: "trust" }) },
  { label: "Keyboard shortcuts", keys: ["?"], run: () => ui.open({ kind: "keys" }) },
  { label: "Close the side pane", keys: ["Escape"], run: ui.closePane },
  ...PAGES.map(({ page, label, key }) => ({ label: `Go to ${label}`, keys: [key], run: () => (ui.page = page) })),
];

/** Returns a command's first shortcut as it is shown, or "". */
export function keysOf({ keys = [] }: Command): string {
  return (keys[0] ?? "").replace("Mod+", MOD).replace("Escape", "Esc");
}

const TEXT_HISTORY_KEYS = ["Mod+Z", "Mod+Shift+Z", "Mod+Y"];

/** A text field keeps the keys that type, and its own undo and redo. */
function worksInTextField(shortcut: string): boolean {
  return shortcut === "Escape" || (shortcut.startsWith("Mod+") && !TEXT_HISTORY_KEYS.includes(shortcut));
}

export function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const shortcut = shortcutOf(event);
  const command = COMMANDS.find(({ keys }) => keys?.includes(shortcut));
  if (!command || (isTextField(event.target) && !worksInTextField(shortcut))) return;
  event.preventDefault();
  if (!event.repeat) command.run();
}
