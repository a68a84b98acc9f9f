import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, FAKE_SERVER, fake, ROOT, test } from "./support/test.js";

const PATCHBAY = join(ROOT, "build/bin/patchbay");
const isRunning = (box, pidFile) => /\) [^Z]/.test(box.text(`/proc/${Number(box.text(pidFile))}/stat`) ?? "");
const sockets = (box) => readdirSync(box.path(".config/patchbay")).filter((name) => name.endsWith(".sock"));

test("a second launch hands its folder to the open window", async ({ box, open }) => {
  box.servers("code/blog/.pi/mcp.json", { theirs: fake("x") });
  box.trust(box.path("code/blog"));
  const app = await open();
  expect(spawnSync(PATCHBAY, ["../blog"], { env: box.env, cwd: box.workspace, timeout: 20_000 }).status).toBe(0);
  await app.reaches("theirs", "connected");
  await app.sees("blog", "header");
});

test("when the window that takes launches closes, another open one takes them", async ({ box, open }) => {
  box.write("code/blog/README", "");
  await box.desktop();
  const first = box.start(PATCHBAY, [], { env: { ...box.env, PI_CODING_AGENT_DIR: box.path("other-agent") } });
  await expect.poll(() => sockets(box).length).toBe(1);
  const second = await open();
  first.kill("SIGTERM");
  await once(first, "exit");
  expect(spawnSync(PATCHBAY, ["../blog"], { env: box.env, cwd: box.workspace, timeout: 20_000 }).status).toBe(0);
  await second.sees("blog", "header");
});

test("size, theme and workspace are remembered, and a launcher gets the login shell's environment", async ({
  box,
  open,
}) => {
  let app = await open();
  await app.resize(900, 640);
  await app.click("Preferences");
  await app.click("Dark");
  await expect.poll(() => app.has("html[data-theme=dark]")).toBe(true);
  await app.run(() => void setTimeout(window.runtime.Quit, 50));
  await expect.poll(() => box.text(".config/patchbay/state.json")).toContain('"width": 900');

  box.write("tools/served", `#!/bin/sh\nexec ${FAKE_SERVER}\n`, 0o755);
  box.write(".bash_profile", 'echo Welcome; export PATH="$HOME/tools:$PATH" PI_CODING_AGENT_DIR=~/elsewhere');
  box.servers("elsewhere/mcp.json", { a: { command: "served" } });
  Object.assign(box.env, { TERM: "", SHELL: "/bin/bash" });
  await expect.poll(() => sockets(box)).toEqual([]);
  app = await open({ args: [] });
  await app.reaches("a", "connected");
  await app.sees("shop", "header");
  expect(await app.run(() => [innerWidth, innerHeight, document.documentElement.dataset.theme])).toEqual([
    900,
    640,
    "dark",
  ]);
});

test.for(["SIGTERM", "SIGHUP", "SIGKILL"])("no process outlives the window after %s", async (signal, { box }) => {
  const stubborn = `(trap '' TERM; exec sleep 999) &
    echo $! > ${box.path("grandchild")}
    exec ${FAKE_SERVER} -pid-file ${box.path("server")}`;
  box.servers("global", { a: { command: "sh", args: ["-c", stubborn] } });
  await box.desktop();
  const window = box.start(PATCHBAY, []);
  await expect.poll(() => isRunning(box, "server") && isRunning(box, "grandchild")).toBe(true);
  window.kill(signal);
  await once(window, "exit");
  await expect.poll(() => isRunning(box, "server") || isRunning(box, "grandchild")).toBe(false);
});

test("with no display it says so, and the commands still work", ({ box }) => {
  const result = spawnSync(PATCHBAY, [], { env: box.env, cwd: box.workspace, encoding: "utf8" });
  expect([result.status, result.stderr]).toEqual([1, expect.stringContaining("no display")]);
  expect(execFileSync(PATCHBAY, ["--version"], { env: box.env, encoding: "utf8" })).toBe(
    `patchbay version ${box.json(join(ROOT, "wails.json")).info.productVersion}\n`,
  );
});
