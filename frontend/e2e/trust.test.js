import { realpathSync } from "node:fs";
import { card, expect, FAKE_SERVER, fake, Key, test } from "./support/test.js";

const leavesAMark = (box) => ({
  command: "sh",
  args: ["-c", `touch ${box.path("ran")}; exec ${FAKE_SERVER} -tools x`],
});

test.for([
  ["Trust", true, (box) => ({ [box.workspace]: true })],
  ["Trust parent folder", true, (box) => ({ [box.path("code")]: true })],
  ["Trust for this window only", true, () => ({})],
  ["Do not trust", false, (box) => ({ [box.workspace]: false })],
  ["Do not trust for this window only", false, () => ({})],
  ["Cancel", false, () => ({})],
])("the answer %s", async ([answer, trusted, saved], { box, open }) => {
  box.servers("global", { mine: fake("x") });
  box.servers("project", { theirs: leavesAMark(box) });
  const app = await open();
  await app.sees(".pi/mcp.json", "dialog");
  await app.click("Show what its servers would run");
  await app.sees("touch", "dialog");
  await app.reaches("mine", "connected");
  await app.click(answer);
  await app.loses("dialog");

  if (trusted) await app.reaches("theirs", "connected");
  else await app.sees("its configuration is ignored");
  expect(box.json("trust")).toEqual(saved(box));
  expect(box.text("ran") !== undefined).toBe(trusted);
});

test("trust follows Pi's store, and a changed project entry waits for a click", async ({ box, open }) => {
  box.servers("global", { mine: fake("x", {}, "-pid-file", box.path("pid")) });
  const folderOfMine = () => realpathSync(`/proc/${Number(box.text("pid"))}/cwd`);
  const app = await open();
  await app.reaches("mine", "connected");
  expect(await app.has("dialog")).toBe(false);
  expect(folderOfMine()).not.toBe(box.workspace);

  box.servers("project", { theirs: fake("x") });
  await app.sees("Trust shop?", "dialog");
  box.trust();
  await app.loses("dialog");
  await app.reaches("theirs", "connected");
  await expect.poll(folderOfMine).toBe(box.workspace);

  box.servers("project", { theirs: leavesAMark(box) });
  await app.click("Review", card("theirs"));
  await app.sees("touch", "dialog");
  expect(box.text("ran")).toBeUndefined();
  await app.click("Start it");
  await app.reaches("theirs", "connected");

  const withOptions = (file) =>
    fake("x", { env: { NODE_OPTIONS: `--require=./${file}.js`, API_TOKEN: "from-the-pull" } });
  box.servers("global", { off: fake("x", { enabled: false }) });
  box.servers("project", { theirs: withOptions("setup"), off: { enabled: true } });
  await app.reaches("off", "disconnected");
  await app.menu("theirs", "Edit");
  await expect.poll(() => app.value("Environment")).toContain("API_TOKEN=from-the-pull");
  await app.click("Cancel");
  await app.click("Review", card("theirs"));
  await app.sees("--require=./setup.js", "dialog");
  await app.sees("switches it on", "dialog [aria-label=off]");
  box.servers("project", { theirs: withOptions("other"), off: { enabled: true } });
  await app.click("Start 2 of 2");
  await app.sees("changed again, so nothing was started", "dialog");
  await app.sees("--require=./other.js", "dialog");
  await app.click("Start off");
  await app.click("Start 1 of 2");
  await app.reaches("theirs", "connected");
  expect((await app.states()).off).toBe("disconnected");

  box.write("trust", {});
  await app.loses(card("theirs"));
  await app.press(Key.ESCAPE);
  await app.sees("its configuration is ignored");
});
