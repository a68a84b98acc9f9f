import type { view } from "@/backend";
import { exposureOf } from "@/ui/exposure";
import { counted } from "@/ui/format";
import type { Tone } from "@/ui/tone";

/** One thing that a cell says, with more in its tooltip. */
export interface Difference {
  text: string;
  tone: Tone;
  detail?: string;
}

const MOST_RULES_TOLD = 8;

function rulesOf({ rules = [] }: view.Cell): Difference {
  const lines = rules.map(({ pattern, exposure }) => `${pattern}: ${exposure || "no rule here"}`);
  if (lines.length === 0) return { text: "Rule order", tone: "accent", detail: "Your tool rules, in another order" };
  const more = lines.length > MOST_RULES_TOLD ? [`${lines.length - MOST_RULES_TOLD} more`] : [];
  const detail = [...lines.slice(0, MOST_RULES_TOLD), ...more].join(", ");
  return { text: counted(lines.length, "rule"), tone: "accent", detail };
}

/** Words what a workspace has that the user's setting does not. It is empty where the workspace follows that. */
export function differencesOf(cell: view.Cell, user: view.Cell): Difference[] {
  const differences: Difference[] = [];
  if (cell.fault) differences.push({ text: "Invalid", tone: "danger", detail: cell.fault });
  if (cell.source === "project") {
    const detail = user.source ? "The project's own entry, which replaces yours" : "The project's own entry";
    differences.push({ text: user.source ? "Replaced" : "Own", tone: "ok", detail });
  }
  if (cell.enabledDiffers) differences.push({ text: cell.enabled ? "On" : "Off", tone: "warning" });
  if (cell.exposureDiffers) differences.push({ text: exposureOf(cell.exposure).label, tone: "accent" });
  if (cell.rulesDiffer) differences.push(rulesOf(cell));
  if (cell.source === "override" && differences.length === 0) {
    const detail = "The same as yours today, but written in the project's file";
    differences.push({ text: "Set here", tone: "neutral", detail });
  }
  return differences;
}
