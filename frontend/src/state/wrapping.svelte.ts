import { Preferences, type view } from "@/backend";
import { feed } from "./feed.svelte";

/** In which logs long lines are wrapped. A choice holds for every server, and is remembered. */
class Wrapping {
  #chosen = $state.raw<view.Wrapping>();
  now = $derived(this.#chosen ?? feed.snapshot.wrapping);

  /** It is only a convenience, so a failure to save it is not reported. */
  toggle(which: keyof view.Wrapping): void {
    this.#chosen = { ...this.now, [which]: !this.now[which] };
    Preferences.SetWrapping(this.#chosen).catch(() => undefined);
  }
}

export const wrapping = new Wrapping();
