import { on } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { ROOT } from "../e2e/support/sandbox.js";
import { until } from "../e2e/support/window.js";
import { watchFor } from "./page.js";
import { family } from "./processes.js";

const INSPECTOR = join(ROOT, "tests/bench/inspector/node_modules/.bin/mcp-inspector");
const CHROMIUM_FLAGS = [
  "--window-size=1280,820",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--headless",
  ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
];

async function addressOf(server) {
  for await (const [line] of on(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(30_000) })) {
    const address = line.match(/http:\/\/127\.0\.0\.1:\d+\S*TOKEN=\w+/);
    if (address) return address[0];
  }
}

/**
 * Starts MCP Inspector on a copy of some entries, and Chromium beside or before it.
 * Returns the time until it shows them.
 */
export async function launchInspector(box, mcpServers, { browserIsOpen }) {
  const config = box.write("inspector.json", { mcpServers });
  const env = { ...box.env, HOST: "127.0.0.1", MCP_AUTO_OPEN_ENABLED: "false", MCP_INSPECTOR_SECRET_STORE: "memory" };
  for (const name of ["CLIENT_PORT", "MCP_SANDBOX_PORT", "MCP_APP_ORIGIN_PORT"])
    env[name] = await findFreePort("127.0.0.1");
  const port = await findFreePort("127.0.0.1");
  const chromedriver = box.start("chromedriver", [`--port=${port}`], { stdio: "ignore" });
  await until("ChromeDriver", () => fetch(`http://127.0.0.1:${port}/status`));

  let start = Date.now();
  const browser = WebDriver.createSession(new Executor(new HttpClient(`http://127.0.0.1:${port}`)), {
    pageLoadStrategy: "eager",
    "goog:chromeOptions": { args: [...CHROMIUM_FLAGS, `--user-data-dir=${join(box.env.HOME, "chromium")}`] },
  });
  box.defer(() => browser.quit());
  if (browserIsOpen) {
    await browser.sleep(1000);
    start = Date.now();
  }
  const server = box.start(process.execPath, [INSPECTOR, "--config", config], { env });
  await browser.get(await addressOf(server));
  const names = JSON.stringify(Object.keys(mcpServers));
  const showsAll = `() => ${names}.every((name) => document.body.textContent.includes(name))`;
  const shownAt = await browser.executeAsyncScript(`(${watchFor})([${showsAll}], arguments[0])`);
  return { ms: shownAt - start, pids: () => [...family(server.pid), ...family(chromedriver.pid).slice(1)] };
}
