import { readdirSync } from "node:fs";
import { card, expect, FAKE_SERVER, fake, test } from "./support/test.js";

test("a file with comments is repaired after a diff, with a backup and Undo", async ({ box, open }) => {
  const original = `{\n  // mine\n  "mcpServers": { "a": ${JSON.stringify(fake("x"))}, },\n}\n`;
  box.write("global", original);
  const app = await open();
  await app.click("Repair…");
  await app.sees("-  // mine", "dialog");
  await app.click("Make it strict JSON");
  await app.reaches("a", "connected");
  await app.sees("The old text is in ~/.config/patchbay/backups/");
  expect(box.text(`.config/patchbay/backups/${readdirSync(box.path(".config/patchbay/backups"))[0]}`)).toBe(original);
  await app.click("Undo");
  await expect.poll(() => box.text("global")).toBe(original);
});

test("problems show on the card and in one list, and are fixed from either", async ({ box, open }) => {
  box.servers("global", { joined: { command: `${FAKE_SERVER} -tools x` }, foreign: fake("x", { disabled: true }) });
  const app = await open();
  await app.sees("1 warning", card("foreign"));
  await app.click("Fix…", card("joined"));
  await app.click("Split it");
  await app.reaches("joined", "connected");
  await app.click("Problems");
  await app.sees("foreign-field");
  await app.click("Convert…");
  await app.click("Convert");
  await app.sees("No problems");
  expect(box.json("global").mcpServers).toEqual({ joined: fake("x"), foreign: fake("x", { enabled: false }) });
});

test("a minimal environment shows what a server leans on, and diagnostics hold no secret", async ({ box, open }) => {
  box.env.INHERITED = "yes";
  box.servers("global", {
    a: {
      command: "sh",
      args: ["-c", `echo $API_KEY >&2; set -u; : $INHERITED; exec ${FAKE_SERVER}`],
      env: { API_KEY: "hunter2-hunter2" },
    },
  });
  box.write(
    ".pi/agent/mcp.log",
    "2027-01-01T10:00:00.000Z [b] info theirs\n2027-01-01T10:00:01.000Z [a] error ours\n    and more\n",
  );
  const app = await open();
  await app.reaches("a", "connected");
  await app.click("a");
  await app.click("Config");
  await app.click("Test with a minimal environment");
  await app.sees("INHERITED: parameter not set", "aside");
  await app.click("Copy diagnostics");
  await app.sees("Copied the diagnostics");
  const copied = await app.driver.executeAsyncScript((done) => window.runtime.ClipboardGetText().then(done));
  expect(copied).toContain("stderr: ••••••");
  expect(copied).not.toContain("hunter2");

  await app.click("Logs");
  await app.click("Protocol");
  await app.sees("tools/list, ", "[role=log]");
  await app.click("Pi's log");
  await app.sees("error ours", "[role=log]");
  expect(await app.text("[role=log]")).not.toContain("theirs");
});
