import type { Attachment } from "svelte/attachments";
import { SvelteMap } from "svelte/reactivity";
import { Costs, view } from "@/backend";
import { figure } from "@/ui/format";

const SAMPLE_EVERY_MS = 30_000;
/** Lets the cards that come into view together, as in a scroll, share one sample. */
const GATHER_MS = 250;

/** The last sample of each server that has been in view, by card. */
export const costs = new SvelteMap<string, view.Cost>();

const watched = new Map<Element, string>();
const inView = new Set<Element>();
let timer: ReturnType<typeof setTimeout> | undefined;
let isGathering = false;

async function sample(): Promise<void> {
  isGathering = false;
  const ids = new Set([...inView].flatMap((element) => watched.get(element) ?? []));
  if (ids.size === 0 || document.hidden) return;
  // Without the focus, only a change asks for another sample.
  if (document.hasFocus()) timer = setTimeout(sample, SAMPLE_EVERY_MS);
  for (const cost of await Costs.Sample([...ids]).catch(() => [])) costs.set(cost.cardId, cost);
}

function sampleSoon(): void {
  if (isGathering) return;
  isGathering = true;
  clearTimeout(timer);
  timer = setTimeout(sample, GATHER_MS);
}

const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (isIntersecting && watched.has(target)) inView.add(target);
    else inView.delete(target);
  }
  sampleSoon();
});
addEventListener("focus", sampleSoon);
document.addEventListener("visibilitychange", sampleSoon);

/** Keeps a server's cost in `costs` for as long as an element is in view. */
export function sampleWhileInView(card: view.Card): Attachment {
  return (element) => {
    if (card.http || card.state !== view.State.Connected || card.restingSince) return;
    watched.set(element, card.id);
    observer.observe(element);
    return () => {
      observer.unobserve(element);
      watched.delete(element);
      inView.delete(element);
    };
  };
}

/** Returns the cost of a server's present process, once it has been sampled. */
export function costOf(card: view.Card): view.Cost | undefined {
  return card.state === view.State.Connected ? costs.get(card.id) : undefined;
}

/** Returns the version of a card's package: the pinned one, or else the one that was last seen to run. */
export function versionOf(card: view.Card): string {
  return card.package?.version || costOf(card)?.version || "";
}

export function seconds(milliseconds: number): string {
  return milliseconds < 1000 ? `${milliseconds} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

export function clockTime(epochMs: number): string {
  return new Date(epochMs).toTimeString().slice(0, "00:00".length);
}

export function mebibytes(bytes: number): string {
  return `${figure(Math.max(1, Math.round(bytes / 2 ** 20)))} MiB`;
}
