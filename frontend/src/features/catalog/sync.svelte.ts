import { Catalog } from "@/backend";
import { Action } from "@/state/async.svelte";
import { announce, toasts } from "@/state/toasts.svelte";
import { ui } from "@/state/ui.svelte";

/** The catalog's list and its sync. They outlast the page, so that leaving it neither hides nor loses a sync. */
class RegistrySync {
  source = $state<"bundled" | "registry">("bundled");
  /** The last search that the Registry has answered. */
  searched = $state("");
  action = new Action();

  async start(search: string): Promise<void> {
    this.source = "registry";
    await this.action.run(async () => {
      announce(await Catalog.Sync(search));
      this.searched = search;
    });
    const { problem } = this.action;
    const isInView = ui.page === "catalog" && this.source === "registry";
    if (problem && !isInView) toasts.current = { text: problem.cause, detail: problem.remedy, isError: true };
  }
}

export const registry = new RegistrySync();
