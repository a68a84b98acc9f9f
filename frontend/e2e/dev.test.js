import { execFileSync } from "node:child_process";
import { copyFileSync, globSync } from "node:fs";
import { join } from "node:path";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { expect, fake, ROOT, reference, test, until } from "./support/test.js";

const FRONTEND = join(ROOT, "frontend");

/** Starts Vite and sets the variables that `wails dev` does. Returns the address for a browser. */
async function serveAsWailsDev(box) {
  const vitePort = await findFreePort("127.0.0.1");
  const viteArgs = ["node_modules/vite/bin/vite.js", "--host", "127.0.0.1", "--port", vitePort, "--strictPort"];
  box.start(process.execPath, viteArgs, { cwd: FRONTEND, stdio: "ignore" });
  box.env.frontenddevserverurl = `http://127.0.0.1:${vitePort}`;
  await until("Vite", () => fetch(box.env.frontenddevserverurl));
  box.env.devserver = `127.0.0.1:${await findFreePort("127.0.0.1")}`;
  return `http://${box.env.devserver}`;
}

async function openInBrowser(open, address) {
  const [binary] = globSync("/usr/{lib,lib/*,libexec}/webkit2gtk-4.1/MiniBrowser");
  const page = await open({ binary, args: ["--automation"], ready: "body", isBrowser: true });
  await page.driver.get(address);
  return page;
}

/** Runs a slow tool, and meanwhile makes one call panic and Wails log an error that concerns no call. */
async function expectAPanicToFailOnlyItsCall(page) {
  await page.reaches("everything", "connected");
  expect(await page.run(() => getComputedStyle(document.querySelector(".app")).display)).toBe("grid");
  await page.click("everything");
  await page.click("Run echo");
  await page.fill("Filter tools", "long-running");
  await page.click("trigger-long-running-operation");
  await page.fill("duration", "2");
  await page.click("Run");
  await page.sees("Cancel", "[data-run]");
  const failure = await page.driver.executeAsyncScript((done) => {
    window.WailsInvoke("unknown");
    window.go.main.Shell.Panic("hunter2").catch((error) => done(error.message));
  });
  expect(failure).toBe("Patchbay hit an internal error in main.Shell.Panic. Try again.");
  await page.sees("Long running operation completed", "[aria-label=Result]");
}

test("beside an open window, the dev build works in its own window and in a browser", async ({ box, open }) => {
  box.servers("global", { everything: reference("everything") });
  await open();
  const address = await serveAsWailsDev(box);
  box.script("dev", `exec "${join(ROOT, "build/tools/patchbay-dev")}" >"${box.path("output")}" 2>&1`);
  await expectAPanicToFailOnlyItsCall(await open({ binary: box.path("bin/dev") }));
  await expectAPanicToFailOnlyItsCall(await openInBrowser(open, address));
  expect(box.text("output")).not.toContain("hunter2");
});

test("writing the bindings leaves an open window alone", async ({ box, open }) => {
  const generator = box.path("generator");
  const buildArgs = ["build", "-trimpath", "-tags", "bindings", "-o", generator, "."];
  execFileSync("go", buildArgs, { cwd: ROOT, env: { ...process.env, CGO_ENABLED: "0" } });
  box.servers("global", { a: fake("x") });
  const app = await open();
  box.write("checkout/frontend/.keep", "");
  copyFileSync(join(ROOT, "wails.json"), box.path("checkout/wails.json"));
  execFileSync(generator, { cwd: box.path("checkout"), env: box.env });
  expect(box.text("checkout/frontend/wailsjs/go/main/Shell.js")).toContain("ChooseFolder");
  await app.reaches("a", "connected");
  await app.sees("shop", "header");
});
