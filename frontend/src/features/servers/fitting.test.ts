import { expect, test } from "vitest";
import { fitTags } from "./fitting";

const warning = { text: "1 warning" };
const key = { text: "Move to keychain", icon: true };
const scope = { text: "user + project override" };
const account = { text: "signed in" };
const tags = [warning, key, scope, account];

test("with less room an icon stands for its tag, and then the last tags are only counted", () => {
  expect(fitTags(tags, 460)).toEqual({ shown: tags, isTight: false, folded: [] });
  expect(fitTags(tags, 360)).toEqual({ shown: tags, isTight: true, folded: [] });
  expect(fitTags(tags, 320)).toEqual({ shown: [warning, key, scope], isTight: true, folded: [account] });
  expect(fitTags(tags, 250)).toEqual({ shown: [warning, key], isTight: true, folded: [scope, account] });
  expect(fitTags(tags, -10)).toEqual({ shown: [], isTight: true, folded: tags });
});
