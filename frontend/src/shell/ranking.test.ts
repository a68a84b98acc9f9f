import { expect, test } from "vitest";
import { rank } from "./ranking";

const actionsOf = (subject, ...labels) => ["Show", ...labels, "Remove"].map((label) => ({ subject, label }));
const commands = [
  { label: "Add server" },
  { label: "Import servers" },
  { label: "Open ~/code/shop" },
  ...actionsOf("github-enterprise", "Enable"),
  ...actionsOf("github", "Disable in this project only", "Disable", "Disconnect"),
  ...actionsOf("linear", "Sign out"),
  ...actionsOf("linear-2", "Sign in"),
  ...actionsOf("outlook", "Sign in"),
  ...actionsOf("influx", "Sign out"),
  ...actionsOf("atlassian-confluence-production"),
  ...actionsOf("atlassian-confluence-staging"),
  ...actionsOf("design-linter"),
  ...actionsOf("Notes"),
  ...actionsOf("notes"),
  ...actionsOf("show"),
];
const found = (query) => rank(commands, query).map(({ subject, label }) => [subject, label].filter(Boolean).join(": "));

test.each([
  ["remove github", ["github: Remove", "github-enterprise: Remove"]],
  ["GitHub: REMOVE", ["github: Remove", "github-enterprise: Remove"]],
  ["remove notes", ["notes: Remove", "Notes: Remove"]],
  ["remove enterprise", ["github-enterprise: Remove"]],
  ["github-ent rem", ["github-enterprise: Remove"]],
  ["disable github", ["github: Disable", "github: Disable in this project only"]],
  ["github disc", ["github: Disconnect"]],
  ["linear sign out", ["linear: Sign out"]],
  ["sign in", ["linear-2: Sign in", "outlook: Sign in"]],
  ["sign out", ["linear: Sign out", "influx: Sign out"]],
  ["show linear", ["linear: Show", "linear-2: Show"]],
  ["atlassian staging", ["atlassian-confluence-staging: Show", "atlassian-confluence-staging: Remove"]],
  ["remove stag conf", ["atlassian-confluence-staging: Remove"]],
  ["atlassian prod rem", ["atlassian-confluence-production: Remove"]],
  ["enable github enterprise", ["github-enterprise: Enable"]],
  ["imp serv", ["Import servers"]],
  ["code/shop", ["Open ~/code/shop"]],
])("%s", (query, expected) => {
  expect(found(query)).toEqual(expected);
});

test.each(["linear sign in", "influx sign in", "enable github", "connect github", "re github"])(
  "%s finds no other action or server in its place",
  (query) => {
    expect(found(query)).toEqual([]);
  },
);

test("a name alone leads with the harmless action", () => {
  expect(found("github")[0]).toBe("github: Show");
});
