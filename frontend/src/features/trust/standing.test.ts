import { expect, test, vi } from "vitest";
import { standingOf } from "./standing";

vi.mock("../../backend/lost-calls", () => ({})); // it needs a window

const shop = { path: "/home/code/shop", parent: "/home/code" };

test.for([
  ["saved", true, shop.path, "trust", "Trusted, by a saved"],
  ["saved", false, shop.path, "deny", "Not trusted, by a saved"],
  ["saved", true, shop.parent, "trust-parent", "saved for /home/code."],
  ["saved", false, shop.parent, undefined, "Not trusted, by the decision saved for /home/code."],
  ["saved", true, "/home", undefined, "Trusted, by the decision saved for /home."],
  ["window", true, "", "trust-window", "Trusted, in this window"],
  ["window", false, "", "deny-window", "Not trusted, in this window"],
  ["default", true, "", undefined, "Trusted, by defaultProjectTrust"],
  ["unreadable", false, "", undefined, "cannot be read"],
])("%s, trusted: %s, for %s", ([basis, trusted, folder, answer, text]) => {
  const standing = standingOf({ ...shop, basis, trusted, folder }, String);
  expect(standing?.answer).toBe(answer);
  expect(standing?.text).toContain(text);
});

test("nothing is in force before a decision", () => {
  expect(standingOf({ ...shop, basis: "undecided", trusted: false, folder: "" }, String)).toBeUndefined();
});
