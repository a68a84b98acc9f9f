import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { npx, useRegistry } from "./registry.js";
import { ROOT } from "./sandbox.js";
import { card, until } from "./window.js";

const FILESYSTEM = "@modelcontextprotocol/server-filesystem";
const MEMORY = "@modelcontextprotocol/server-memory";

/** Gives a sandbox the set-up with which docs/guide.md starts: an npm registry and some work to do. */
export async function furnishForGuide(box) {
  await useRegistry(box);
  // Someone who imports a server has run it before, so npx has its package.
  for (const name of [FILESYSTEM, MEMORY]) execFileSync("npx", ["-y", name], { env: box.env, stdio: "ignore" });
  symlinkSync(join(ROOT, "build/bin/patchbay-cli"), box.path("bin/patchbay"));
  box.trust();
  box.servers("global", {
    database: {
      command: "patchbay",
      args: ["sample-server", "database"],
      env: { DB_PASSWORD: "sample-Xk29-password" },
      description: "The development database",
    },
    browser: { command: "patchbay sample-server browser", description: "Drive a web browser" },
  });
  box.servers(".cursor/mcp.json", {
    filesystem: npx(FILESYSTEM, `\${workspaceFolder}`),
    memory: npx(MEMORY),
    legacy: { type: "sse", url: "https://old.example.com/sse" },
  });
}

/** A toast also goes by itself, so there may be none. */
const dismissToast = (app) => app.run(() => document.querySelector(".toast [aria-label=Dismiss]")?.click());

/** Takes the steps of docs/guide.md, and calls visit with the name of each picture. */
export async function guide(app, visit) {
  await app.reaches("database", "connected");
  await app.click("Import");
  await app.click("Cursor");
  await app.sees("legacy SSE", "dialog");
  await visit("guide-import");
  await app.click("Import 2 servers");
  await app.reaches("memory", "connected");
  await app.reaches("filesystem", "connected");

  await dismissToast(app);
  await app.click("Fix…", card("browser"));
  await app.sees('"sample-server"', "dialog");
  await visit("guide-mend");
  await app.click("Split it", "footer");
  await app.reaches("browser", "connected");

  await dismissToast(app);
  await app.click("filesystem");
  await app.fill("Filter tools", "move_file");
  await app.click("Exposure of move_file");
  await app.sees("tokens", "[role=menu]");
  await visit("guide-hide");
  await app.click("Hidden", "[role=menu]");
  await app.sees("move_file to hidden", ".toast");
  await app.click("Close details");

  await dismissToast(app);
  await app.click("database");
  await app.click("Config");
  await app.sees("DB_PASSWORD", "aside pre");
  await app.run(() => document.querySelector("aside pre").scrollIntoView({ block: "center" }));
  await visit("guide-key");
  await app.click("Close details");
  await app.click("Move to keychain", card("database"));
  await app.sees("to your keychain", ".toast");
  await app.reaches("database", "connected");

  const memoryInUse = async () => (await app.text(card("memory"))).match(/(\d+) MiB/)[1];
  const throughNpx = await until("its memory", memoryInUse);
  await app.menu("memory", "Pin");
  await app.sees("Pinned memory", ".toast");
  await app.reaches("memory", "connected");
  await app.click("Servers", "nav"); // takes the focus off the card's menu button
  await until("a new sample of its memory", async () => (await memoryInUse()) !== throughNpx);
  await visit("guide-pin");
}
