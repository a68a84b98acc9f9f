import { Feed, type view } from "@/backend";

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
  /** Unchanged cards keep their identity, so their rows do not render again. */
  byId = $state.raw(new Map<string, view.Card>());
  cards = $derived([...this.byId.values()]);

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
        () => undefined, // another call was lost; ask again
      );
    }
  }

  #apply(snapshot: view.Snapshot): void {
    const changed = new Map(snapshot.changed?.map((card) => [card.id, card]));
    const cards = new Map<string, view.Card>();
    for (const id of snapshot.order ?? []) {
      const card = changed.get(id) ?? this.byId.get(id);
      if (card) cards.set(id, card);
    }
    this.byId = cards;
    this.#snapshot = snapshot;
  }
}

export const feed = new LiveFeed();

/** Shortens a path for display, with ~ for the home folder. */
export function tidyPath(path: string): string {
  const { home } = feed.snapshot;
  return home.length > 1 && /^($|[\\/])/.test(path.slice(home.length)) && path.startsWith(home)
    ? `~${path.slice(home.length)}`
    : path;
}
