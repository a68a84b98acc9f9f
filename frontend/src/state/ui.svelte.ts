import type { view } from "@/backend";
import { cardButton, focusSoon, isUsingKeys } from "@/ui/focus";

export type Page = "servers" | "usage" | "problems" | "context" | "projects" | "catalog" | "workbench" | "preferences";
export type PaneTab = "tools" | "rules" | "resources" | "prompts" | "logs" | "config";

export type DialogRequest =
  | { kind: "editor"; id: string; offer?: view.Offer }
  | { kind: "import"; path?: string; all?: boolean }
  | { kind: "export"; id: string }
  | { kind: "rename"; id: string }
  | { kind: "remove"; ids: string[] }
  | { kind: "approve"; id: string }
  | { kind: "sign-in"; id: string }
  | { kind: "fix"; findingId: string }
  | { kind: "update"; id: string }
  | { kind: "updates" }
  | { kind: "palette" }
  | { kind: "keys" }
  | { kind: "history" }
  | { kind: "trust" };

/** What the workbench is open on: a server, and one of its tools, resources or prompts. */
export interface WorkbenchRequest {
  id: string;
  tool?: string;
  /** The tool's, as JSON. They are filled in, and not run. */
  arguments?: string;
  item?: view.Item;
  /** The item's arguments. */
  values?: Record<string, string>;
}

const SEEK_MS = 2000;

/** What the user is looking at. */
class Ui {
  page = $state<Page>("servers");
  selected = $state("");
  tab = $state<PaneTab>("tools");
  query = $state("");
  filter = $state<view.State | "all">("all");
  dialog = $state.raw<DialogRequest>();
  /** The card that the list keeps in view, while its state settles. */
  sought = $state.raw<{ id: string }>();
  workbench = $state.raw<WorkbenchRequest>({ id: "" });
  #beforeWorkbench: Page = "servers";

  openWorkbench(request: WorkbenchRequest): void {
    if (this.page !== "workbench") this.#beforeWorkbench = this.page;
    this.workbench = request;
    this.page = "workbench";
  }

  leaveWorkbench = (): void => {
    this.page = this.#beforeWorkbench;
    this.#beforeWorkbench = "servers";
    if (this.page === "servers") this.seek(this.selected || this.workbench.id);
  };

  open = (dialog: DialogRequest): void => {
    this.dialog = dialog;
  };

  close = (): void => {
    this.dialog = undefined;
  };

  /** Opens a server's side pane, from anywhere. */
  show(id: string, tab: PaneTab = this.tab): void {
    this.page = "servers";
    this.selected = id;
    this.tab = tab;
  }

  /** Opens a server's side pane, and moves the focus there. */
  enter(id: string): void {
    this.show(id);
    focusSoon("aside [role=tab][aria-selected=true]");
  }

  closePane = (): void => {
    if (this.selected && isUsingKeys()) this.seek(this.selected);
    this.selected = "";
  };

  /** Scrolls to a card and focuses it. */
  seek(id: string): void {
    const sought = { id };
    this.sought = sought;
    setTimeout(() => {
      if (this.sought === sought) this.sought = undefined;
    }, SEEK_MS);
    focusSoon(cardButton(id));
  }
}

export const ui = new Ui();
