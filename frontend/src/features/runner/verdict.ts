import { view } from "@/backend";
import type { Tone } from "@/ui/tone";

/** How a request ended, in a word or two. */
export function verdictOn({ kind, problem, isError, mismatches, flaws }: view.Outcome): { label: string; tone: Tone } {
  if (problem?.code === "outcome-unknown") return { label: "unknown", tone: "warning" };
  if (problem?.code === "cancelled") return { label: "cancelled", tone: "neutral" };
  if (problem?.code === "web-step") return { label: "not run", tone: "neutral" };
  if (problem) return { label: "failed", tone: "danger" };
  if (flaws?.some((flaw) => flaw.isFatal)) return { label: "malformed", tone: "danger" };
  if (isError) return { label: "tool error", tone: "danger" };
  if (flaws) return { label: "malformed", tone: "warning" };
  if (mismatches) return { label: "off schema", tone: "warning" };
  return { label: kind === view.RequestKind.Restart ? "ready" : "ok", tone: "ok" };
}

export function sizeOf(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}
