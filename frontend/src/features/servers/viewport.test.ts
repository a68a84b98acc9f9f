import { expect, test } from "vitest";
import { rowAfterKey, rowsToDraw, topShowing } from "./viewport";

test("the rows in view are drawn, with one more on each side", () => {
  expect(rowsToDraw({ top: 0, height: 12.1, count: 500 })).toEqual({ start: 0, end: 14 });
  expect(rowsToDraw({ top: 100.5, height: 10, count: 500 })).toEqual({ start: 99, end: 112 });
  expect(rowsToDraw({ top: 490, height: 10, count: 500 })).toEqual({ start: 489, end: 500 });
});

test("a list that has become shorter is drawn up to its end", () => {
  expect(rowsToDraw({ top: 400, height: 10, count: 30 })).toEqual({ start: 19, end: 30 });
  expect(rowsToDraw({ top: 400, height: 10, count: 3 })).toEqual({ start: 0, end: 3 });
  expect(rowsToDraw({ top: 400, height: 10, count: 0 })).toEqual({ start: 0, end: 0 });
});

test("a row is brought to the nearer edge, and one in view moves nothing", () => {
  const viewport = { top: 20.5, height: 10, count: 100 };
  expect([3, 20, 21, 29, 30, 99].map((row) => topShowing(row, viewport))).toEqual([3, 20, 20.5, 20.5, 21, 90]);
});

test("a row higher than the view is shown from its top", () => {
  expect(topShowing(7, { top: 0, height: 0.5, count: 100 })).toBe(7);
});

test("keys step by a row or a page within the list, and from outside lead to the first whole row in view", () => {
  const viewport = { top: 20.5, height: 10.2, count: 100 };
  const keys = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End", "A"];
  const rowsFrom = (from?: number) => keys.map((key) => rowAfterKey(key, from, viewport));
  expect(rowsFrom(25)).toEqual([24, 26, 16, 34, 0, 99, undefined]);
  expect(rowsFrom(0)).toEqual([0, 1, 0, 9, 0, 99, undefined]);
  expect(rowsFrom(95)).toEqual([94, 96, 86, 99, 0, 99, undefined]);
  expect(rowsFrom()).toEqual([21, 21, 21, 21, 0, 99, undefined]);
});
