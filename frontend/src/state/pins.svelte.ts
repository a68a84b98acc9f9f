import { SvelteMap } from "svelte/reactivity";
import { Pins, type Problem, problemOf, view } from "@/backend";
import { allows } from "./cards";
import { feed } from "./feed.svelte";
import { announce, toasts } from "./toasts.svelte";

export const STEP_WORDS: Record<view.PinStep, string> = {
  [view.PinStep.Waiting]: "Waiting",
  [view.PinStep.Asking]: "Asking the registry",
  [view.PinStep.Starting]: "Starting it as it is",
  [view.PinStep.Queued]: "Waiting for another install",
  [view.PinStep.Installing]: "Installing",
  [view.PinStep.Testing]: "Testing",
  [view.PinStep.Finished]: "Ready",
};

/** Why the last attempt to pin or reinstall a server failed, by card. A toast has no room for the evidence. */
export const pinFailures = new SvelteMap<string, Problem>();

/** What the last check for updates found, by card. */
export const releases = new SvelteMap<string, view.Release>();

/** Returns what is being done to a server's package, if anything. */
export function workOn(id: string): view.PinWork | undefined {
  return feed.snapshot.activity.pins?.find((work) => work.cardId === id);
}

/** Returns the version that the last check found for a card, if the card still has the one that was checked. */
export function newerVersion(card: view.Card): string {
  const release = releases.get(card.id);
  return release?.outdated && release.current === card.package?.version ? release.latest : "";
}

function showFailure(problem: Problem): void {
  toasts.current = { text: problem.cause, detail: problem.remedy, isError: problem.code !== "cancelled" };
}

/** Pins some servers with one Undo, and reports those that failed and those that were passed over. */
export async function pin(ids: string[], passedOver: string[] = []): Promise<void> {
  for (const id of ids) pinFailures.delete(id);
  try {
    const { done, failures = [] } = await Pins.Pin(ids);
    for (const failure of failures) pinFailures.set(failure.cardId, failure.problem);
    const reasons = failures.map(({ name, problem }) => `${name} was not pinned. ${problem.cause}`);
    reasons.push(...passedOver);
    const notes = reasons.map((text) => ({ kind: view.NoteKind.Plain, text }));
    if (done.message) announce({ ...done, notes: [...notes, ...(done.notes ?? [])] });
    else if (failures.length === 1) showFailure({ ...failures[0]?.problem, code: "", cause: reasons.join(" ") });
    else showFailure({ code: "", cause: reasons.join(" ") || "There is nothing to pin." });
  } catch (error) {
    showFailure(problemOf(error));
  }
}

/** Pins every enabled server that can be pinned. */
export function pinAll(): Promise<void> {
  const pinnable = feed.cards.filter((card) => allows(card, view.Action.Pin));
  const ids = pinnable.filter((card) => card.enabled).map((card) => card.id);
  const off = pinnable.filter((card) => !card.enabled).map((card) => card.name);
  return pin(ids, off.length > 0 ? [`Switched off, and so not pinned: ${off.join(", ")}.`] : []);
}

export async function reinstall(id: string): Promise<void> {
  pinFailures.delete(id);
  try {
    announce(await Pins.Reinstall(id));
  } catch (error) {
    const problem = problemOf(error);
    if (problem.code !== "cancelled") pinFailures.set(id, problem);
    showFailure(problem);
  }
}
