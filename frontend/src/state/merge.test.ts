import { expect, test } from "vitest";
import { isRecovery, mergeCards } from "./merge";

const a = { id: "a", state: "connected" };
const b = { id: "b", state: "connecting" };
const known = mergeCards(new Map(), { order: ["a", "b"], changed: [a, b] });

test("a changed card is replaced, and the others keep their identity", () => {
  const failed = { id: "b", state: "failed" };
  const cards = mergeCards(known, { order: ["a", "b"], changed: [failed] });
  expect(cards.get("a")).toBe(a);
  expect(cards.get("b")).toBe(failed);
  expect(known.get("b")).toBe(b);
});

test("cards follow the snapshot's order, whichever of them changed", () => {
  const cards = mergeCards(known, { order: ["b", "c", "a"], changed: [{ id: "c" }] });
  expect([...cards.keys()]).toEqual(["b", "c", "a"]);
});

test("a card goes when the order leaves it out, even if it has changed", () => {
  expect([...mergeCards(known, { order: ["b"], changed: [a] }).keys()]).toEqual(["b"]);
  expect(mergeCards(known, {}).size).toBe(0);
});

test("an ID without a card is left out", () => {
  expect([...mergeCards(known, { order: ["a", "unknown"] }).keys()]).toEqual(["a"]);
});

test("a recovery is a mended file, new trust or another workspace", () => {
  const workspace = { path: "/shop", trusted: false };
  const broken = { workspace, notices: [{ path: "/a.json" }, { path: "/b.json" }] };
  expect(isRecovery(broken, { workspace, notices: [{ path: "/b.json" }] })).toBe(true);
  expect(isRecovery(broken, { ...broken, workspace: { ...workspace, trusted: true } })).toBe(true);
  expect(isRecovery(broken, { ...broken, workspace: { ...workspace, path: "/blog" } })).toBe(true);
  expect(isRecovery(broken, broken)).toBe(false);
  expect(isRecovery({ workspace }, broken)).toBe(false);
});
