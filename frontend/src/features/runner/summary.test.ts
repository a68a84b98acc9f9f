import { expect, test } from "vitest";
import { summaryOf } from "./summary";

test.each([
  ["Search issues.\n\nArgs:\n    query: what to find", "Search issues."],
  ["\n    Search issues.\r\n    \r\n    Args:\r\n        query: what", "Search issues."],
  ["Search issues.\nArgs:\n    query: what to find", "Search issues."],
  ["Search issues\nin every project.\nNote: slow.", "Search issues\nin every project.\nNote: slow."],
  ["", ""],
])("the summary of %j", (description, summary) => {
  expect(summaryOf(description)).toBe(summary);
});
