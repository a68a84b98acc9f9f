import { chmodSync, mkdirSync, rmdirSync } from "node:fs";
import { expect, fake, Key, test } from "./support/test.js";

const off = () => fake("x", { enabled: false });
const names = (box, file = "global") => Object.keys(box.json(file).mcpServers);

test("changes are undone and redone by key, toast and list", async ({ box, open }) => {
  box.servers("global", { a: off(), b: off(), c: fake("x") });
  const app = await open();
  await app.press("h");
  await app.sees("No changes yet", "dialog");
  // A style sheet that came with the dialog could make the list lose its rows; see cssCodeSplit.
  expect(await app.run(() => document.querySelectorAll("link[rel=stylesheet]").length)).toBe(1);
  await app.press(Key.ESCAPE);
  await app.menu("a", "Remove");
  await app.sees("Removed a");
  await app.menu("b", "Remove");
  await app.sees("Removed b");
  await app.press(Key.CONTROL, "z");
  await app.reaches("b", "disabled");
  await app.click("Redo", ".toast");
  await app.sees("Redone: Removed b");
  await app.press(Key.CONTROL, "z");
  await app.reaches("b", "disabled");
  await app.press(Key.CONTROL, Key.SHIFT, "z");
  await expect.poll(() => names(box)).toEqual(["c"]);

  await app.menu("c", "Disconnect");
  await app.reaches("c", "disconnected");
  await app.press(Key.CONTROL, "z");
  await app.reaches("c", "connected");
  expect(names(box)).toEqual(["c"]);

  await app.click("Recent changes H");
  await app.click("Undo: Removed a.");
  await app.reaches("a", "disabled");
  await expect.poll(() => app.has("[aria-label='Redo: Removed a.']")).toBe(true);
  expect(names(box)).toEqual(["a", "c"]);
});

test("a change that fails halfway names the file that stays changed, and keeps its Undo", async ({ box, open }) => {
  box.servers("global", { a: off() });
  box.servers("project", { a: { exposure: "direct" } });
  box.trust();
  const app = await open();
  await app.menu("a", "Rename");
  await app.fill("Name", "b");

  // While the second write waits for its lock, its file breaks and the first becomes read-only.
  const lock = `${box.path("project")}.lock`;
  mkdirSync(lock);
  await app.click("Rename");
  await expect.poll(() => names(box)).toEqual(["b"]);
  box.write("project", "{");
  chmodSync(box.path("global"), 0o400);
  rmdirSync(lock);
  await app.sees(`${box.path("global")} stays changed`, ".toast");

  chmodSync(box.path("global"), 0o600);
  box.servers("project", { a: { exposure: "direct" } });
  await app.loses("dialog, .banner");
  await app.click("Undo", ".toast");
  await app.reaches("a", "disabled");
  expect([names(box), names(box, "project")]).toEqual([["a"], ["a"]]);
});
