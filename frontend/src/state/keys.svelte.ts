import { Keys } from "@/backend";
import { Action } from "./async.svelte";
import { announce, change } from "./toasts.svelte";

/** Said wherever the keychain is offered. */
export const SSH_CAUTION = "A Pi started over SSH may find the keychain locked.";

export function moveKeys(ids: string[]): void {
  void change(Keys.Move(ids));
}

export interface AskedKey {
  name: string;
  isMissing: boolean;
  users: string[];
}

/** Asking the user for a key's new value, and storing it. */
export class KeyPrompt {
  asked = $state.raw<AskedKey>();
  storing = new Action();
  #onstored: () => void;

  constructor(onstored: () => void) {
    this.#onstored = onstored;
  }

  store(name: string, value: string): Promise<void> {
    return this.storing.run(async () => {
      announce(await Keys.Set(name, value));
      this.close();
      this.#onstored();
    });
  }

  close = (): void => {
    this.asked = undefined;
    this.storing.clear();
  };
}
