import { readFileSync } from "node:fs";
import data from "simple-icons/icons.json";
import { expect, test } from "vitest";
import { isLight, MARKS } from "./marks";

test("every mark belongs to a bundled entry, and has no licence but CC0", () => {
  const bundled = JSON.parse(readFileSync("../backend/catalog/bundled.json", "utf8"));
  const names = bundled.map(({ name }) => name);
  for (const [name, mark] of Object.entries(MARKS)) {
    expect(names).toContain(name);
    const icon = data.find(({ slug }) => slug === mark.slug);
    expect(icon && (icon.license?.type ?? "CC0-1.0"), name).toBe("CC0-1.0");
  }
});

test("a mark is dark only on a light colour", () => {
  expect(["FFD21E", "FFFFFF", "5E6AD2", "000000"].map(isLight)).toEqual([true, true, false, false]);
});
