import { existsSync, readdirSync, rmSync } from "node:fs";
import { inspector } from "./support/inspector.js";
import { npx, useRegistry } from "./support/registry.js";
import { card, expect, FAKE_SERVER, fake, test } from "./support/test.js";

const MEMORY = "@modelcontextprotocol/server-memory";
const named = (...names) => names.map((name) => ({ name }));

test("a server is pinned, updated after a look at the difference, reinstalled and unpinned", async ({ box, open }) => {
  const registry = await useRegistry(box);
  registry.publish("@acme/notes", "1.0.0", named("read", "write"));
  const original = { ...npx("@acme/notes@^1", "--safe"), toolExposure: { write: "hidden" } };
  box.servers("global", { notes: original, plain: fake("x") });
  const command = () => box.json("global").mcpServers.notes.command;
  const app = await open();
  const faults = [];
  const inspect = await inspector(app, faults);
  await app.reaches("notes", "connected");
  await app.sees("1.0.0", card("notes"));
  await app.sees("MiB", card("notes"));

  // Cancel, and a registry out of reach, change nothing.
  rmSync(box.path(".npm/_cacache"), { recursive: true });
  registry.fail("hang");
  await app.menu("notes", "Pin");
  await app.sees("notes: installing", "footer");
  await inspect("pinning");
  await app.click("Cancel pinning");
  await app.sees("It was cancelled, and nothing has changed.");
  expect(readdirSync(box.path(".pi/agent/mcp-packages")).sort()).toEqual([".gitignore", ".holds"]);
  registry.fail("reset");
  await app.click("notes");
  await app.click("Config");
  await app.click("Pin", "aside");
  await app.sees("npm could not reach its registry", "aside");
  await inspect("a failed pin");
  expect(box.json("global").mcpServers.notes).toEqual(original);
  registry.fail("");

  await app.click("Context");
  await app.sees("1 server goes through npx");
  await inspect("the cost of a session");
  await app.click("Pin it");
  await app.sees("Pinned notes at 1.0.0.");
  await app.sees("in 2 processes");
  await app.click("Servers");
  await app.click("Close details");

  registry.publish("@acme/notes", "2.0.0", [
    { name: "read" },
    { name: "wipe", annotations: { destructiveHint: true } },
  ]);
  await app.click("Check for updates");
  await app.sees("1.0.0 → 2.0.0", "dialog");
  await inspect("updates");
  await app.click("Review notes");
  await app.sees("destructive", "[data-change=added]");
  await app.sees("write", "[data-change=removed]");
  await app.sees("1 rule would no longer apply", "dialog");
  await app.sees("2.0.0 is outside ^1", "dialog");
  await inspect("an update");
  expect(command()).toContain("notes@1.0.0");
  await app.click("Switch to 2.0.0");
  await app.sees("wipe", card("notes"));
  await app.click("Undo");
  await app.sees("2.0.0 available", card("notes"));
  await app.reaches("notes", "connected");

  rmSync(box.path(".pi/agent/mcp-packages"), { recursive: true });
  await app.run(() => dispatchEvent(new Event("focus")));
  await app.sees("The install of @acme/notes 1.0.0 is missing.", card("notes"));
  await app.click("Reinstall", card("notes"));
  await app.reaches("notes", "connected");
  await app.menu("notes", "Unpin");
  await expect.poll(() => box.json("global").mcpServers.notes).toEqual(original);
  expect(faults).toEqual([]);
});

test("the catalog pins a server as it adds it", async ({ box, open }) => {
  const registry = await useRegistry(box);
  registry.publish(MEMORY, "3000.0.0", named("recall")); // newer than the real one, and quicker to install
  const app = await open();
  await app.click("Catalog");
  await app.fill("Search the catalog", "memory");
  await app.click("Add Memory");
  await app.click("Pin its version");
  await app.click("Add");
  await app.sees("Pinned memory at 3000.0.0.");
  expect(await box.pi("mcp", "list")).toMatch(/server-memory@3000\.0\.0.*recall/s);
});

test("servers rest without the focus, and wake behind their cards", async ({ box, open }) => {
  box.env.PATCHBAY_REST_AFTER = "300ms";
  const starts = box.path("starts");
  box.servers("global", { a: { command: "sh", args: ["-c", `echo $$ >> ${starts}; exec ${FAKE_SERVER} -tools x`] } });
  const pids = () => box.text(starts).trim().split("\n");
  const app = await open();
  await app.resize(1000, 700); // which gives it the focus
  await app.sees("MiB", card("a"));
  await app.run(() => {
    window.states = [];
    const note = (changes) => window.states.push(...changes.map(({ target }) => target.dataset.state));
    new MutationObserver(note).observe(document.querySelector("[data-card]"), { attributeFilter: ["data-state"] });
  });

  const focused = app.xdotool("getwindowfocus").trim();
  app.xdotool("windowfocus", app.xdotool("search", "--maxdepth", 0, "--name", "").trim()); // the root window
  await app.sees("Resting since", card("a"));
  await expect.poll(() => existsSync(`/proc/${pids().at(-1)}`)).toBe(false);
  app.xdotool("windowfocus", focused);
  await app.sees("MiB", card("a"));
  expect(existsSync(`/proc/${pids().at(-1)}`)).toBe(true);
  expect(await app.run(() => window.states)).toEqual([]);
});
