import type { view } from "@/backend";
import type { Tone } from "@/ui/tone";

export const STATES: Record<view.State, { label: string; tone: Tone }> = {
  connected: { label: "Connected", tone: "ok" },
  connecting: { label: "Connecting", tone: "accent" },
  "needs-auth": { label: "Needs sign-in", tone: "warning" },
  disconnected: { label: "Disconnected", tone: "warning" },
  failed: { label: "Failed", tone: "danger" },
  disabled: { label: "Disabled", tone: "neutral" },
};

/** The backend says what may be done with a card; the page never works that out. */
export function allows(card: view.Card, action: view.Action): boolean {
  return card.actions?.includes(action) ?? false;
}

export function needsAttention(card: view.Card): boolean {
  return (
    card.state === "failed" || card.state === "needs-auth" || (card.state === "disconnected" && card.hold !== "user")
  );
}

export function scopeLabel(card: view.Card): string {
  if (card.scope !== "global") return card.scope;
  return card.overridden ? "user + project override" : "user";
}

/** Says how the project changes a server, or that Pi does not load it. */
export function noteOn(card: view.Card): string {
  if (card.lastGood) return "last good, not loaded by Pi";
  if (card.extension) return card.shadowed ? `${card.extension}, overridden by an mcp.json entry` : card.extension;
  if (card.replaces) return "replaces the user server";
  const fields = card.overridden?.map((field) => (field === "toolExposure" ? "tool rules" : field));
  return fields ? `project sets ${fields.join(", ")}` : "";
}

/** The scopes of a sign-in, and when its token runs out. */
export function describeAccount({ scopes, expiresAt, renews }: view.Account): string {
  const expiry = new Date(expiresAt);
  const isToday = expiry.toDateString() === new Date().toDateString();
  const when = expiry.toLocaleString(
    undefined,
    isToday ? { timeStyle: "short" } : { dateStyle: "medium", timeStyle: "short" },
  );
  const verb = expiresAt < Date.now() ? "expired" : renews ? "renews" : "expires";
  return [scopes?.join(", "), expiresAt ? `${verb} ${when}` : "no expiry"].filter(Boolean).join(" · ");
}

/** Returns the IDs of those cards that allow an action. */
export function idsAllowing(cards: view.Card[], action: view.Action): string[] {
  return cards.filter((card) => allows(card, action)).map((card) => card.id);
}
