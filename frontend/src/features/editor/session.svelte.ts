import { Catalog, Editor, plan, problemOf, type view } from "@/backend";
import { Action, Query } from "@/state/async.svelte";
import { feed } from "@/state/feed.svelte";
import { pin } from "@/state/pins.svelte";
import { announce, attempt } from "@/state/toasts.svelte";
import { ui } from "@/state/ui.svelte";
import { focusFault } from "@/ui/focus";
import { Pastes } from "./pastes";

/** One use of the editor: the draft, the verdict on it, and what can be done with it. */
export class EditorSession {
  draft: view.Draft;
  edits = $state(0);
  notes = $state.raw<string[]>([]);
  trial = $state.raw<view.Trial>();
  /** What is wrong outside the draft: JSON that does not parse, or a catalog value not yet given. */
  blocker = $state("");
  /** The user has asked for the new server to be pinned. */
  pinsOnSave = $state(false);
  submitted = $state(false);
  saving = new Action();
  testing = new Action();
  review: Query<view.Review>;
  #pastes: Pastes;
  /** What the user typed in the JSON view, and the entry that it gave. */
  #typedJson = $state.raw<{ text: string; entry: string }>();
  /** Settles once the last keystroke in the JSON view, or in a catalog value, is in the draft. */
  #caughtUp: Promise<void> = Promise.resolve();

  constructor(initial: view.Draft) {
    this.draft = $state({ ...structuredClone(initial), workspace: feed.workspace.path, keys: { byDefault: true } });
    this.#pastes = new Pastes(initial);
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
    this.#caughtUp = this.#readJson(text);
  }

  async #readJson(text: string): Promise<void> {
    const result = await Editor.FromJSON(this.draft, text).catch(problemOf);
    if (this.#typedJson?.text !== text) return;
    this.blocker = "cause" in result ? result.cause : "";
    if ("cause" in result) return;
    const { name, fields, entry } = result.draft;
    Object.assign(this.draft, { name: this.draft.name || name, fields, entry });
    this.notes = result.notes ?? [];
    this.#typedJson = { text, entry };
  }

  leaveJson(): void {
    this.#typedJson = undefined;
    this.blocker = "";
  }

  choose(conflict: view.Conflict, side: view.Side): void {
    this.draft.choices = { ...this.draft.choices, [conflict.id]: side };
    this.touch();
  }

  placeKeys(keys: view.DraftKey[], place: view.KeyPlace): void {
    const places = { ...this.draft.keys?.places, ...Object.fromEntries(keys.map(({ id }) => [id, place])) };
    this.draft.keys = { ...this.draft.keys, places };
    this.touch();
  }

  touch(): void {
    this.edits++;
    if (this.testing.busy) void Editor.CancelTest();
    this.trial = undefined;
    this.saving.clear();
  }

  adopt({ draft, notes = [] }: view.Pasted): void {
    const { scope, workspace, keys } = this.draft;
    this.draft = { ...draft, scope, workspace, keys };
    this.notes = notes;
    this.touch();
  }

  /** Fills the form from newly pasted text, in the scope that it names if that can be had. */
  paste({ draft, notes, scope }: view.Pasted): void {
    this.adopt({ draft: this.#pastes.paste($state.snapshot(this.draft), draft), notes });
    if (scope && (scope === plan.Scope.Global || feed.workspace.path)) this.draft.scope = scope;
  }

  /** Fills the form from another server of the same text. */
  pick({ draft, notes }: view.Pasted): void {
    this.adopt({ draft: this.#pastes.pick($state.snapshot(this.draft), draft), notes });
  }

  /** Moves the arguments and variables in the command field to their own. */
  split(): Promise<void> {
    return this.saving.run(async () => {
      this.draft = await Editor.Split(this.draft);
      this.touch();
    });
  }

  /** Answers can come in any order, so each is applied after the one before it. */
  fillFromCatalog(id: string, values: Record<string, string>): void {
    const filled = attempt(Catalog.Draft(id, values));
    this.#caughtUp = this.#caughtUp.then(async () => {
      const { fields, entry } = (await filled) ?? this.draft;
      Object.assign(this.draft, { fields, entry });
    });
  }

  /** Says whether the catalog's required values are all given, and points at the first that is not. */
  hasRequiredValues(): boolean {
    if (!this.blocker) return true;
    this.submitted = true;
    focusFault();
    return false;
  }

  /** A test connection needs only the entry as the form has it. Saving also needs its place, and every choice. */
  async #isValid({ forTest = false } = {}): Promise<boolean> {
    await this.#caughtUp;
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
      if (this.pinsOnSave) void pin([done.cardId]);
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
      await this.#caughtUp;
      this.draft = await Editor.Reveal(this.draft, !this.draft.revealed);
    });
  }
}
