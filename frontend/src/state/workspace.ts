import { type plan, Shell, Workspaces } from "@/backend";
import { feed } from "./feed.svelte";
import { attempt } from "./toasts.svelte";

export async function chooseWorkspace(): Promise<void> {
  const folder = await attempt(Shell.ChooseFolder(feed.workspace.path || feed.snapshot.home));
  if (folder) await attempt(Workspaces.Open(folder));
}

export function openConfig(scope: plan.Scope): void {
  void attempt(Workspaces.OpenConfig(scope));
}
