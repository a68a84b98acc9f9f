import { type Problem, problemOf, Runner, type view } from "@/backend";
import { Query } from "@/state/async.svelte";
import { feed } from "@/state/feed.svelte";
import { toasts } from "@/state/toasts.svelte";
import { ui } from "@/state/ui.svelte";
import { focusSoon } from "@/ui/focus";
import type { Arguments } from "./arguments.svelte";
import { type Memory, memoryOf } from "./memory.svelte";

let moves: Promise<unknown> = Promise.resolve();

/** Attaches or detaches the backend. Calls to it may overtake each other, so each waits for the last. */
export function move(step: () => Promise<void>): Promise<void> {
  const moved = moves.then(step, step);
  moves = moved;
  return moved;
}

/** A call that waits for the user's go-ahead. */
export interface Unconfirmed {
  tool: view.Runnable;
  json: string;
}

/** The workbench on one server: what is being asked of it, and what came of that. */
export class Bench {
  readonly id: string;
  readonly memory: Memory;
  readonly history: Query<view.Outcome[]>;
  /** Counts the times that the backend was attached. Nothing may be asked while it is 0. */
  attachments = $state(0);
  outcome = $state.raw<view.Outcome>();
  /** Why a request was not even made. */
  problem = $state.raw<Problem>();
  unconfirmed = $state.raw<Unconfirmed>();
  /** Why the user's last wish to run was turned down, in which case no result may pass for its answer. */
  skipped = $state("");
  /** What the user is waiting for, such as "Running echo". */
  waitingFor = $state("");
  /** The request whose output and traffic are shown. */
  traced = $state<number>();
  readonly call = $derived(this.waitingFor ? feed.snapshot.activity.call : undefined);
  #turn = 0;

  constructor(card: view.Card) {
    const { id, name } = card;
    this.id = id;
    this.memory = memoryOf(card);
    this.history = new Query(() => Runner.History(id));
    $effect(() => {
      const { withInput } = this.memory;
      void move(() => Runner.Attach(id, withInput)).then(() => this.attachments++);
    });
    $effect(() => {
      if (this.call) this.traced = this.call.id;
    });
    $effect(() => () => {
      this.#turn++;
      if (!this.waitingFor) return;
      toasts.current = {
        text: `The request to ${name} was cut off.`,
        detail: "Its outcome is unknown: a tool may have run.",
        isError: true,
      };
    });
  }

  /** Runs a tool if its arguments are right. With asItIs, those that break the schema are sent too. */
  async run(args: Arguments, asItIs = args.view === "json"): Promise<void> {
    await args.load(); // the server may have changed the tool since the user last saw it
    if (this.waitingFor) return;
    if (args.problem || !args.form) {
      this.skip(args.problem?.cause ?? "Its form has not loaded.");
      return;
    }
    args.submitted = args.faults.length > 0;
    if (args.unreadable || (args.submitted && !asItIs)) {
      if (args.view === "schema") args.view = "form";
      focusSoon("[data-arguments] :is([aria-invalid=true], [data-faulty])");
      const [fault] = args.faults;
      this.skip([fault?.field, fault?.text].filter(Boolean).join(": "));
      return;
    }
    this.skipped = "";
    const call = { tool: args.form.tool, json: args.json };
    if (call.tool.readOnly || this.memory.runsUnasked(call.tool)) await this.send(call);
    else this.unconfirmed = call;
  }

  skip(why: string): void {
    this.unconfirmed = undefined;
    this.skipped = why;
  }

  async send({ tool, json }: Unconfirmed): Promise<void> {
    await this.#request(`Running ${tool.label}`, async () => {
      const outcome = await Runner.Call(tool.name, json);
      this.memory.sent.set(outcome.id, json);
      return outcome;
    });
  }

  async fetch(item: view.Item, values: Record<string, string>): Promise<void> {
    if (this.waitingFor) return;
    await this.#request(`Reading ${item.label}`, async () => {
      const outcome = await Runner.Fetch(item, values);
      this.memory.fetched.set(outcome.id, { item, values });
      return outcome;
    });
  }

  async follow(outcome: view.Outcome, link: view.Block): Promise<void> {
    await this.#request(`Reading ${link.text}`, () => Runner.Follow(outcome.id, link.part));
  }

  /** Starts the server afresh, even under a call that hangs, and reports whether it is ready. */
  async restart(): Promise<boolean> {
    const outcome = await this.#request("Restarting", Runner.Restart);
    return outcome !== undefined && !outcome.problem;
  }

  /** Shows a past outcome, or none. A request under way keeps its place. */
  async show(past: view.Outcome | undefined): Promise<void> {
    this.unconfirmed = undefined;
    this.skipped = "";
    if (this.waitingFor) return;
    const turn = ++this.#turn;
    const outcome = past && (await Runner.Past(past.id).catch(() => undefined));
    if (turn === this.#turn) this.#take(outcome);
  }

  /** Shows a past outcome, with its arguments back in their fields. */
  recall(past: view.Outcome): Promise<void> {
    const fetched = this.memory.fetched.get(past.id);
    if (past.tool) ui.openWorkbench({ id: this.id, tool: past.tool, arguments: this.memory.sent.get(past.id) });
    else if (fetched) ui.openWorkbench({ id: this.id, ...fetched });
    return this.show(past);
  }

  /** Returns the outcome, unless the request failed or a later one has taken its place. */
  async #request(waitingFor: string, request: () => Promise<view.Outcome>): Promise<view.Outcome | undefined> {
    const turn = ++this.#turn;
    this.waitingFor = waitingFor;
    this.unconfirmed = undefined;
    this.skipped = "";
    this.outcome = undefined;
    const { outcome, problem } = await moves.then(request).then(
      (outcome) => ({ outcome, problem: undefined }),
      (error: unknown) => ({ outcome: undefined, problem: problemOf(error) }),
    );
    this.history.reload();
    if (turn !== this.#turn) return undefined;
    this.waitingFor = "";
    this.#take(outcome, problem);
    return outcome;
  }

  #take(outcome: view.Outcome | undefined, problem?: Problem): void {
    this.outcome = outcome;
    this.problem = problem;
    this.traced = outcome?.id;
  }
}
