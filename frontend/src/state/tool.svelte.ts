import { ui } from "./ui.svelte";

/** The tool that the user has asked to see, until its server's pane has gone to it. */
export const wantedTool = $state<{ current?: { id: string; name: string } }>({});

/** Opens a server's side pane at one of its tools, from anywhere. */
export function showTool(id: string, name: string): void {
  ui.show(id, "tools");
  wantedTool.current = { id, name };
}
