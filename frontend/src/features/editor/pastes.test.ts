import { expect, test } from "vitest";
import type { view } from "@/backend";
import { Pastes } from "./pastes";

function draft(name: string, fields: Record<string, string> = {}): view.Draft {
  return { name, fields: { env: "", description: "", ...fields } } as unknown as view.Draft;
}

test("each server of a snippet keeps what was typed for it", () => {
  const [first, second] = [draft("first"), draft("second")];
  const pastes = new Pastes(draft(""));
  pastes.paste(draft(""), first);
  const typed = draft("mine", { env: "KEY=1" });
  expect(pastes.pick(typed, second)).toEqual(second);
  expect(pastes.pick(second, first)).toEqual(typed);
});

test("a key stays through a correction of the text, and does not go to another server", () => {
  const pastes = new Pastes(draft(""));
  pastes.paste(draft(""), draft("a"));
  const corrected = pastes.paste(draft("a", { env: "KEY=1", description: "Mine" }), draft("a"));
  expect(corrected.fields.env).toBe("KEY=1");
  expect(pastes.paste(corrected, draft("b"))).toEqual(draft("b", { description: "Mine" }));
});

test("what was typed before any paste stays while the text is typed letter by letter", () => {
  const pastes = new Pastes(draft(""));
  const typed = draft("mine", { env: "KEY=1" });
  expect(pastes.paste(pastes.paste(typed, draft("n")), draft("np"))).toEqual(typed);
});
