import type { view } from "@/backend";

const POLL_MS = 150;
const MAX_LINES = 10_000;

/** A stretch of a server's log, which is followed for as long as more may come. */
export class Tail {
  output = $state.raw<view.TraceLine[]>([]);
  traffic = $state.raw<view.TraceLine[]>([]);
  /** Some earlier lines are no longer kept. */
  hasGap = $state(false);

  /** Starts afresh whenever source gives another way to fetch. */
  constructor(source: () => (after: number) => Promise<view.Trace>) {
    $effect(() => {
      const fetchAfter = source();
      let isStopped = false;
      const poll = async (after: number): Promise<void> => {
        const trace = isStopped ? undefined : await fetchAfter(after).catch(() => undefined);
        if (isStopped || !trace) return;
        this.#take(trace, after === 0);
        if (trace.open) setTimeout(poll, POLL_MS, trace.last);
      };
      void poll(0);
      return () => (isStopped = true);
    });
  }

  /** The lines of the last stretch stay until the first of the next have come, so that nothing flickers. */
  #take({ output = [], traffic = [], dropped }: view.Trace, isFirst: boolean): void {
    if (isFirst || output.length > 0) this.output = [...(isFirst ? [] : this.output), ...output].slice(-MAX_LINES);
    if (isFirst || traffic.length > 0) this.traffic = [...(isFirst ? [] : this.traffic), ...traffic].slice(-MAX_LINES);
    const isFull = this.output.length === MAX_LINES || this.traffic.length === MAX_LINES;
    this.hasGap = (this.hasGap && !isFirst) || dropped > 0 || isFull;
  }
}
