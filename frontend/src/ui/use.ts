import { counted } from "./format";
import { ago } from "./time";

/** Says how much, and how lately, Pi has called a server or a tool. */
export function describeUse(use: { calls: number; lastUsed?: string } | undefined, now: number): string {
  return use?.lastUsed ? `${counted(use.calls, "call")} · ${ago(use.lastUsed, now)}` : "not called";
}

export function describeFailing({ calls, errors }: { calls: number; errors: number }): string {
  return `${errors} of Pi's last ${calls} calls failed`;
}
