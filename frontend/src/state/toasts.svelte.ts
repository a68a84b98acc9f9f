import { type Problem, problemOf, Servers, type view } from "@/backend";
import { feed, tidyPath } from "./feed.svelte";

export interface Toast {
  text: string;
  detail?: string;
  isError?: boolean;
  undoId?: number;
  redoId?: number;
  /** Offers the list of recent changes. */
  withHistory?: boolean;
  /** For a failed call, the feed's count of recoveries at the time. The toast goes at the next one. */
  recoveries?: number;
}

class Toasts {
  current = $state.raw<Toast>();
}

export const toasts = new Toasts();

export function announce(done: view.Done): void {
  const files = done.files ?? [];
  const sentences = [
    ...(done.notes ?? []).map((note) => note.text),
    files.length > 1 && `Wrote ${files.map(tidyPath).join(", ")}.`,
    done.backup && `The old text is in ${tidyPath(done.backup)}.`,
    done.applies,
  ];
  const detail = sentences.filter(Boolean).join(" ");
  if (done.message) toasts.current = { text: done.message, detail, undoId: done.undoId, redoId: done.redoId };
}

export function report({ code, cause, evidence, remedy, undoId }: Problem): void {
  if (code === "cannot-undo") {
    toasts.current = { text: cause, detail: remedy, withHistory: true };
  } else if (code === "partly-written") {
    // The file stays changed whatever else is mended, so this toast stays until it is dismissed.
    toasts.current = { text: cause, detail: evidence, isError: true, undoId };
  } else {
    toasts.current = { text: cause, detail: remedy, isError: true, recoveries: feed.recoveries };
  }
}

/** Runs a call that has no place of its own to show a failure. */
export async function attempt<Result>(call: Promise<Result>): Promise<Result | undefined> {
  try {
    return await call;
  } catch (error) {
    report(problemOf(error));
    return undefined;
  }
}

/** Runs a change and reports it, with Undo. */
export async function change(call: Promise<view.Done>): Promise<view.Done | undefined> {
  const done = await attempt(call);
  if (done) announce(done);
  return done;
}

export function undo(undoId = 0): void {
  void change(Servers.Undo(undoId));
}

export function redo(redoId = 0): void {
  void change(Servers.Redo(redoId));
}
