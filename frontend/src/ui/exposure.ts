import { pi } from "@/backend";
import type { MenuItem } from "./menu.svelte";

export const EXPOSURES = [
  { value: pi.Exposure.Codemode, label: "Codemode", meaning: "Called from scripts that the model writes." },
  { value: pi.Exposure.Deferred, label: "Deferred", meaning: "Declared only after the model finds it by search." },
  { value: pi.Exposure.Direct, label: "Direct", meaning: "Declared in every request, like a built-in tool." },
  { value: pi.Exposure.Hidden, label: "Hidden", meaning: "The model cannot reach it." },
];

/** The same choices for a whole server, where a rule can still expose the tools of a hidden one. */
export const SERVER_EXPOSURES = EXPOSURES.map((exposure) =>
  exposure.value === "hidden" ? { ...exposure, meaning: "Out of reach, but for tools that a rule exposes." } : exposure,
);

export function exposureOf(value: string): { label: string; meaning: string } {
  return EXPOSURES.find((exposure) => exposure.value === value) ?? { label: value, meaning: "" };
}

export function exposureItems(
  current: pi.Exposure,
  choose: (exposure: pi.Exposure) => void,
  notes: Record<string, string> = {},
  choices = EXPOSURES,
): MenuItem[] {
  return choices.map(({ value, label, meaning }) => ({
    label,
    detail: meaning,
    note: notes[value],
    checked: value === current,
    run: () => choose(value),
  }));
}
