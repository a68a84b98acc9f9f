import { type Problem, problemOf } from "@/backend";
import { feed } from "./feed.svelte";
import { report } from "./toasts.svelte";

/**
 * A value from the backend, fetched again when what `load` reads changes. Only one call is under way at a time, so
 * answers come in order and a busy feed cannot pile them up. While `load` returns nothing, there is no value.
 */
export class Query<Value> {
  value = $state.raw<Value>();
  problem = $state.raw<Problem>();
  #reloads = $state(0);
  #busy = false;
  /** Something that `load` reads has changed during the call under way, so another must follow it. */
  #outdated = false;

  constructor(load: () => Promise<Value> | undefined) {
    $effect(() => {
      void this.#reloads; // reading it makes reload() run this effect again
      this.#outdated = this.#busy;
      if (this.#busy) return;
      const call = load();
      if (!call) return this.#settle(undefined, undefined);
      this.#busy = true;
      call.then(
        (value) => this.#settle(value, undefined),
        (error: unknown) => this.#settle(undefined, problemOf(error)),
      );
    });
  }

  #settle(value: Value | undefined, problem: Problem | undefined): void {
    this.value = value;
    this.problem = problem;
    this.#busy = false;
    if (this.#outdated) this.reload();
  }

  reload(): void {
    this.#reloads++;
  }
}

/** Something that the user starts, with its progress and its failure. It cannot be started twice at once. */
export class Action {
  busy = $state(false);
  #failure = $state.raw<{ problem: Problem; recoveries: number }>();

  /** The last run's failure, until what may have caused it is put right. */
  get problem(): Problem | undefined {
    return this.#failure?.recoveries === feed.recoveries ? this.#failure.problem : undefined;
  }

  clear(): void {
    this.#failure = undefined;
  }

  async run(work: () => Promise<unknown>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.clear();
    try {
      await work();
    } catch (error) {
      const problem = problemOf(error);
      this.#failure = { problem, recoveries: feed.recoveries };
      if (problem.undoId) report(problem); // its Undo must outlast the dialog
    } finally {
      this.busy = false;
    }
  }
}
