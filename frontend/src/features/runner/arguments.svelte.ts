import { type Problem, problemOf, Runner, view } from "@/backend";

export type ArgumentsView = "form" | "json" | "schema";

/** One tool's arguments, as fields and as JSON, kept in step. */
export class Arguments {
  readonly tool: string;
  form = $state.raw<view.ToolForm>();
  /** Why the form could not be loaded again. The last one stays, with what was typed into it. */
  problem = $state.raw<Problem>();
  value = $state.raw<view.Value>({ mode: view.ValueMode.None });
  json = $state("");
  faults = $state.raw<view.Fault[]>([]);
  unreadable = $state(false);
  /** The fields that are sent although the schema does not name them. */
  strays = $state.raw<string[]>([]);
  /** The JSON view holds text that the fields cannot show. */
  isBrokenJson = $state(false);
  view = $state<ArgumentsView>("form");
  /** The user has tried to run it, so fields that were never touched show their faults too. */
  submitted = $state(false);
  #withoutStrays = "";
  #isEdited = false;
  #steps: Promise<void> = Promise.resolve();

  constructor(tool: string) {
    this.tool = tool;
  }

  /** Fetches the tool's form. If its schema has changed, what was typed is laid out in the new fields. */
  load(): Promise<void> {
    return this.#then(async () => {
      const form = await Runner.Form(this.tool);
      if (form.id !== this.form?.id) {
        const filled = this.#isEdited ? await Runner.Read(form.id, this.json) : form.start;
        this.json = filled.json;
        this.#takeRead(filled);
      }
      this.form = form;
      this.problem = undefined;
    });
  }

  setValue(value: view.Value): void {
    this.value = value;
    this.#isEdited = true;
    void this.#then(async () => {
      if (!this.form || this.value !== value) return; // a later keystroke has its own turn
      const filled = await Runner.Fill(this.form.id, value);
      this.json = filled.json;
      this.#takeVerdict(filled);
    });
  }

  setJson(json: string): void {
    this.json = json;
    this.#isEdited = true;
    void this.#then(async () => {
      if (this.form && this.json === json) this.#takeRead(await Runner.Read(this.form.id, json));
    });
  }

  /** Puts the fields back at their defaults. */
  reset(): void {
    if (this.form) this.setJson(this.form.start.json);
    this.#isEdited = false;
    this.submitted = false;
  }

  async dropStrays(): Promise<void> {
    await this.settled();
    if (this.strays.length > 0) this.setJson(this.#withoutStrays);
  }

  /** Waits for the last keystroke to be taken in. */
  settled(): Promise<void> {
    return this.#steps;
  }

  #takeRead(filled: view.Filled): void {
    this.#takeVerdict(filled);
    this.isBrokenJson = filled.value.mode === view.ValueMode.None;
    if (this.isBrokenJson) this.view = "json";
    else this.value = filled.value;
  }

  #takeVerdict(filled: view.Filled): void {
    this.faults = filled.faults ?? [];
    this.unreadable = filled.unreadable;
    this.strays = filled.strays ?? [];
    this.#withoutStrays = filled.withoutStrays ?? "";
  }

  #then(step: () => Promise<void>): Promise<void> {
    this.#steps = this.#steps.then(step).catch((error: unknown) => {
      this.problem = problemOf(error);
    });
    return this.#steps;
  }
}
