import { Usage, type view } from "@/backend";

const MINUTE_MS = 60_000;

/** What Pi's sessions say of the servers, as far as the backend has read them. */
class LiveUsage {
  progress = $state.raw<view.UsageProgress>({ revision: 0, stamp: 0, off: false, percent: 100 });
  /** Changes whenever a report would. It is 0 while there can be none. */
  stamp = $derived(this.progress.off ? 0 : this.progress.stamp);
  /** The period that the Usage view shows, which lasts until the window closes. */
  period = $state<view.UsagePeriod>({ days: 30, all: false });
  /** The server whose failed calls the Usage view opens at. */
  sought = $state("");
  /** The last 30 days in this workspace, for cards and tool rows. */
  recent = $state.raw<view.Usage>();
  byName = $derived(new Map(this.recent?.servers.map((server) => [server.name, server])));
  /** Keeps "2 min ago" true. */
  now = $state(Date.now());

  /** Call it after the first paint: the first question makes the backend start reading. */
  async follow(): Promise<never> {
    setInterval(() => (this.now = Date.now()), MINUTE_MS);
    for (;;) {
      const before = this.stamp;
      try {
        this.progress = await Usage.Next(this.progress.revision);
        if (this.stamp === before) continue;
        const recent = this.stamp ? await Usage.Recent() : undefined;
        this.recent = recent?.sessions ? recent : undefined;
        this.now = Date.now();
      } catch {
        this.recent = undefined; // cards do without, and the Usage view shows the cause when it asks
      }
    }
  }

  /** Passes a call through, and makes the Query that it is in repeat it whenever the sessions change. */
  after<Call>(call: () => Call): Call | undefined {
    return this.stamp ? call() : undefined;
  }
}

export const usage = new LiveUsage();
