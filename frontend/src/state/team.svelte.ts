import { Keys } from "@/backend";

/** Said before an override goes into a file that git shares. */
export const OVERRIDE_CAUTION = "For a teammate without the server, pi mcp list then fails.";

/** Whether git shares the open workspace's mcp.json. Nothing watches git, so it is asked again on each focus. */
class Team {
  sharesFile = $state(false);
  #asked = "";

  async ask(workspace: string): Promise<void> {
    if (workspace !== this.#asked) this.sharesFile = false;
    this.#asked = workspace;
    const shared = workspace ? await Keys.SharedAmong([workspace]) : [];
    if (workspace === this.#asked) this.sharesFile = shared.length > 0;
  }
}

export const team = new Team();
