import { expect, test } from "vitest";
import { shortcutOf } from "./keys";

test.each([
  ["a letter", { key: "z", ctrlKey: true }, "Mod+Z"],
  ["a letter with Caps Lock", { key: "Z", ctrlKey: true }, "Mod+Z"],
  ["a letter with Shift", { key: "Z", ctrlKey: true, shiftKey: true }, "Mod+Shift+Z"],
  ["a letter with Shift on a Mac", { key: "z", metaKey: true, shiftKey: true }, "Mod+Shift+Z"],
  ["a letter in another place", { key: "z", code: "KeyY", ctrlKey: true }, "Mod+Z"],
  ["a Cyrillic letter", { key: "я", code: "KeyZ", ctrlKey: true }, "Mod+Z"],
  ["an accented letter", { key: "é", code: "KeyE" }, "é"],
  ["a sign that needs Shift", { key: "?", shiftKey: true }, "?"],
  ["Alt", { key: "1", altKey: true }, "Alt+1"],
  ["a named key", { key: "Delete" }, "Delete"],
])("%s", (_, press, name) => {
  expect(shortcutOf(press)).toBe(name);
});
