import { Catalog, Editor, type view } from "@/backend";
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
  revealed = $state(false);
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

  touch(): void {
    this.edits++;
    this.trial = undefined;
    this.saving.clear();
  }

  adopt({ draft, notes = [] }: view.Pasted): void {
    this.draft = { ...draft, scope: this.draft.scope, workspace: this.draft.workspace };
    this.notes = notes;
    this.touch();
  }

  /** Fills the form from a paste, keeping a name that the user typed, and what else they set that it does not mention. */
  paste({ draft, notes }: view.Pasted): void {
    const [mine, before] = [this.draft, this.#lastPasted];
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

  async #isValid(...ignored: string[]): Promise<boolean> {
    const { faults } = await Editor.Review(this.draft);
    if (!this.blocker && Object.keys(faults).every((key) => ignored.includes(key))) return true;
    this.submitted = true;
    focusFault();
    return false;
  }

  /** Saves, after one last change to the draft if there is one. */
  save(revise: (draft: view.Draft) => view.Draft | Promise<view.Draft> = (draft) => draft): Promise<void> {
    return this.saving.run(async () => {
      this.draft = await revise(this.draft);
      if (!(await this.#isValid())) return;
      const done = await Editor.Save(this.draft, false);
      if (this.draft.id && ui.selected === this.draft.id) ui.selected = done.cardId;
      ui.close();
      announce(done);
      if (ui.page === "servers") ui.seek(done.cardId);
    });
  }

  test(): Promise<void> {
    return this.testing.run(async () => {
      this.trial = undefined;
      if (await this.#isValid("name", "scope")) this.trial = await Editor.Test(this.draft);
    });
  }

  toggleSecrets(): Promise<void> {
    return this.saving.run(async () => {
      this.draft = await Editor.Reveal(this.draft, !this.revealed);
      this.revealed = !this.revealed;
    });
  }
}
