import { Catalog, Editor, problemOf, type view } from "@/backend";
import { Action, Query } from "@/state/async.svelte";
import { feed } from "@/state/feed.svelte";
import { announce } from "@/state/toasts.svelte";
import { ui } from "@/state/ui.svelte";
import { focusFault } from "@/ui/focus";

const KEPT_ON_PASTE = ["description", "exposure", "timeout", "cwd", "env", "headers"];

/** One use of the editor: the draft, the verdict on it, and what can be done with it. */
export class EditorSession {
  draft: view.Draft;
  edits = $state(0);
  notes = $state.raw<string[]>([]);
  trial = $state.raw<view.Trial>();
  /** What is wrong outside the draft: JSON that does not parse, or a catalog value not yet given. */
  blocker = $state("");
  submitted = $state(false);
  saving = new Action();
  testing = new Action();
  review: Query<view.Review>;
  #blank: view.Draft;
  #lastPasted: view.Draft;
  /** What the user typed in the JSON view, and the entry that it gave. */
  #typedJson = $state.raw<{ text: string; entry: string }>();
  /** Settles once the last keystroke in the JSON view is in the draft. */
  #jsonRead: Promise<void> = Promise.resolve();

  constructor(initial: view.Draft) {
    this.draft = $state({ ...structuredClone(initial), workspace: feed.workspace.path });
    this.#blank = initial;
    this.#lastPasted = initial;
    this.review = new Query(() => feed.after(Editor.Review($state.snapshot(this.draft))));
  }

  /** A field that is merely still empty is no fault until the user tries to go on. */
  get faults(): Record<string, string> {
    const { id, name, fields } = this.draft;
    const all = Object.entries(this.review.value?.faults ?? {});
    return Object.fromEntries(
      all.filter(([key]) => this.submitted || id || (key === "name" ? name : fields[key]) !== ""),
    );
  }

  /** The JSON view's text: as it was typed, for as long as the draft is the one that it gave. */
  get json(): string {
    return this.#typedJson?.entry === this.draft.entry ? this.#typedJson.text : (this.review.value?.entry ?? "");
  }

  set json(text: string) {
    this.#typedJson = { text, entry: this.draft.entry };
    this.#jsonRead = this.#readJson(text);
  }

  async #readJson(text: string): Promise<void> {
    const result = await Editor.FromJSON(this.draft, text).catch(problemOf);
    if (this.#typedJson?.text !== text) return;
    this.blocker = "cause" in result ? result.cause : "";
    if ("cause" in result) return;
    Object.assign(this.draft, { fields: result.fields, entry: result.entry });
    this.#typedJson = { text, entry: result.entry };
  }

  leaveJson(): void {
    this.#typedJson = undefined;
    this.blocker = "";
  }

  choose(conflict: view.Conflict, side: view.Side): void {
    this.draft.choices = { ...this.draft.choices, [conflict.id]: side };
    this.touch();
  }

  touch(): void {
    this.edits++;
    if (this.testing.busy) void Editor.CancelTest();
    this.trial = undefined;
    this.saving.clear();
  }

  adopt({ draft, notes = [] }: view.Pasted): void {
    this.draft = { ...draft, scope: this.draft.scope, workspace: this.draft.workspace };
    this.notes = notes;
    this.touch();
  }

  /** Fills the form from a paste. A name that the user typed stays, as does what they set and it does not mention. */
  paste({ draft, notes }: view.Pasted): void {
    const mine = this.draft;
    const before = this.#lastPasted;
    const kept = KEPT_ON_PASTE.filter(
      (key) => mine.fields[key] !== before.fields[key] && draft.fields[key] === this.#blank.fields[key],
    );
    const fields = { ...draft.fields, ...Object.fromEntries(kept.map((key) => [key, mine.fields[key] ?? ""])) };
    this.#lastPasted = draft;
    this.adopt({ draft: { ...draft, name: (mine.name !== before.name && mine.name) || draft.name, fields }, notes });
  }

  /** Moves the arguments and variables in the command field to their own. */
  split(): Promise<void> {
    return this.saving.run(async () => {
      const { fields } = this.draft;
      const [found] = await Editor.Paste(fields.command ?? "");
      for (const key of ["args", "env"])
        fields[key] = [found?.draft.fields[key], fields[key]].filter(Boolean).join("\n");
      fields.command = found?.draft.fields.command ?? "";
      this.touch();
    });
  }

  async fillFromCatalog(id: string, values: Record<string, string>): Promise<void> {
    const { fields, entry } = await Catalog.Draft(id, values);
    Object.assign(this.draft, { fields, entry });
  }

  /** A test connection needs only the entry as the form has it. Saving also needs its place, and every choice. */
  async #isValid({ forTest = false } = {}): Promise<boolean> {
    await this.#jsonRead;
    const { faults, conflicts = [] } = await Editor.Review(this.draft);
    const isSound = Object.keys(faults).every((key) => forTest && (key === "name" || key === "scope"));
    const isChosen = forTest || conflicts.every(({ id }) => this.draft.choices?.[id]);
    if (!this.blocker && isSound && isChosen) return true;
    this.submitted = true;
    focusFault();
    return false;
  }

  /** Saves, after one last change to the draft if there is one. */
  save(revise: (draft: view.Draft) => view.Draft = (draft) => draft): Promise<void> {
    return this.saving.run(async () => {
      this.draft = revise(this.draft);
      if (!(await this.#isValid())) return;
      const done = await Editor.Save(this.draft, false);
      if (this.draft.id && ui.selected === this.draft.id) ui.selected = done.cardId;
      ui.close();
      announce(done);
      if (ui.page === "servers") ui.seek(done.cardId);
    });
  }

  /** Connects to the draft. The result is dropped if the draft changes meanwhile, since it is not of the new one. */
  test(): Promise<void> {
    return this.testing.run(async () => {
      this.trial = undefined;
      const tested = this.edits;
      if (!(await this.#isValid({ forTest: true })) || this.edits !== tested) return;
      const trial = await Editor.Test(this.draft);
      if (this.edits === tested) this.trial = trial;
    });
  }

  toggleSecrets(): Promise<void> {
    return this.saving.run(async () => {
      await this.#jsonRead;
      this.draft = await Editor.Reveal(this.draft, !this.draft.revealed);
    });
  }
}
