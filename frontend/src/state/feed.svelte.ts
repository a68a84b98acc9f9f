import { Feed, type view } from "@/backend";
import { isRecovery, mergeCards } from "./merge";

const HIDDEN_FRAME_MS = 250;

/** Waits until the next frame has been painted, or a while if the window is hidden and paints none. */
function painted(): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, HIDDEN_FRAME_MS);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      setTimeout(resolve);
    });
  });
}

/** The backend's latest snapshot. Nothing else in the window holds server state. */
class LiveFeed {
  #snapshot = $state.raw<view.Snapshot>();
  byId = $state.raw(new Map<string, view.Card>());
  cards = $derived([...this.byId.values()]);
  /** Counts the snapshots in which something that makes calls fail has gone, so that its old errors can go too. */
  recoveries = $state(0);

  get snapshot(): view.Snapshot {
    if (!this.#snapshot) throw new Error("The feed has not started.");
    return this.#snapshot;
  }

  get workspace(): view.Workspace {
    return this.snapshot.workspace;
  }

  /** Passes a call through, and makes the Query that it is in repeat it whenever anything changes. */
  after<Call>(call: Call): Call {
    void this.snapshot;
    return call;
  }

  async start(): Promise<void> {
    this.#apply(await Feed.Next(0));
    void this.#follow();
  }

  async #follow(): Promise<never> {
    for (;;) {
      await painted();
      await Feed.Next(this.snapshot.revision).then(
        (snapshot) => this.#apply(snapshot),
        () => undefined, // the feed must outlast a failed call, so ask again
      );
    }
  }

  #apply(snapshot: view.Snapshot): void {
    if (this.#snapshot && isRecovery(this.#snapshot, snapshot)) this.recoveries++;
    this.byId = mergeCards(this.byId, snapshot);
    this.#snapshot = snapshot;
  }
}

export const feed = new LiveFeed();

/** Shortens a path for display, with ~ for the home folder. */
export function tidyPath(path: string): string {
  const { home } = feed.snapshot;
  const rest = path.slice(home.length);
  const isInHome = path.startsWith(home) && (rest === "" || /^[\\/]/.test(rest));
  const homeIsRoot = home.length <= 1;
  return isInHome && !homeIsRoot ? `~${rest}` : path;
}
