import { expect, test } from "vitest";
import { ago, duration } from "./time";

test("an age is given in its largest whole unit, and a time ahead of the clock is now", () => {
  const now = Date.parse("2027-01-04T12:00:00Z");
  const times = ["04T12:05:00", "04T11:59:01", "04T11:01:00", "03T11:00:00", "01T11:00:00"];
  const ages = times.map((time) => ago(`2027-01-${time}Z`, now));
  expect(ages).toEqual(["just now", "just now", "59 min ago", "25 h ago", "3 days ago"]);
});

test("a duration has a unit that suits it", () => {
  expect([0, 999, 1250, 90_000].map(duration)).toEqual(["0 ms", "999 ms", "1.3 s", "1.5 min"]);
});
