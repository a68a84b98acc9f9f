import { SvelteSet } from "svelte/reactivity";
import type { view } from "@/backend";
import { Arguments } from "./arguments.svelte";

/** What the workbench remembers of one server, until the window closes. */
export class Memory {
  withInput = $state(false);
  /** Each call's arguments as they were typed, by outcome. The backend gives out only masked ones. */
  readonly sent = new Map<number, string>();
  /** The resource or prompt that each other outcome came from. */
  readonly fetched = new Map<number, { item: view.Item; values: Record<string, string> }>();
  readonly #drafts = new Map<string, Arguments>();
  readonly #unasked = new SvelteSet<string>();

  argumentsOf(tool: string): Arguments {
    const draft = this.#drafts.get(tool) ?? new Arguments(tool);
    this.#drafts.set(tool, draft);
    return draft;
  }

  runsUnasked(tool: view.Runnable): boolean {
    return this.#unasked.has(leaveFor(tool));
  }

  setRunsUnasked(tool: view.Runnable, unasked: boolean): void {
    if (unasked) this.#unasked.add(leaveFor(tool));
    else this.#unasked.delete(leaveFor(tool));
  }
}

/** The user's leave was given to the tool as it was, and lapses if it becomes destructive. */
function leaveFor(tool: view.Runnable): string {
  return `${tool.destructive} ${tool.name}`;
}

const memories = new Map<string, Memory>();

/** Tells a server from one of the same name in another project. */
export function keyOf(card: view.Card): string {
  return `${card.source} ${card.id}`;
}

export function memoryOf(card: view.Card): Memory {
  const memory = memories.get(keyOf(card)) ?? new Memory();
  memories.set(keyOf(card), memory);
  return memory;
}
