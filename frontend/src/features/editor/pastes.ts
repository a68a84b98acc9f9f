import type { view } from "@/backend";

/** Options that suit any server. */
const GENERAL = ["description", "exposure", "timeout"];
/** Options that may hold a key, and so belong to the server that they were typed for. */
const PRIVATE = ["cwd", "env", "headers"];

/** Decides what becomes of the user's own typing when pasted servers fill the form. */
export class Pastes {
  #blank: view.Draft;
  /** The form as it was before anything was pasted. */
  #typedFirst: view.Draft | undefined;
  #shown: view.Draft;
  /** The forms of the snippet's other servers, as the user left them. */
  #left = new Map<view.Draft, view.Draft>();

  constructor(blank: view.Draft) {
    this.#blank = blank;
    this.#shown = blank;
  }

  /** Returns the form for new text. A name that the user typed stays, as does what they set and it does not mention. */
  paste(mine: view.Draft, pasted: view.Draft): view.Draft {
    this.#typedFirst ??= mine;
    const before = this.#shown;
    const isForIt = (key: string): boolean =>
      GENERAL.includes(key) || before.name === pasted.name || mine.fields[key] === this.#typedFirst?.fields[key];
    const fields = { ...pasted.fields };
    for (const key of [...GENERAL, ...PRIVATE]) {
      const wasTyped = mine.fields[key] !== before.fields[key];
      const isMentioned = pasted.fields[key] !== this.#blank.fields[key];
      if (wasTyped && !isMentioned && isForIt(key)) fields[key] = mine.fields[key] ?? "";
    }
    this.#shown = pasted;
    this.#left.clear();
    return { ...pasted, name: (mine.name !== before.name && mine.name) || pasted.name, fields };
  }

  /** Returns the form for another server of the same text. Each keeps what was typed for it. */
  pick(mine: view.Draft, picked: view.Draft): view.Draft {
    this.#left.set(this.#shown, mine);
    this.#shown = picked;
    return this.#left.get(picked) ?? picked;
  }
}
