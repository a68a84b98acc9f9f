import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

export const ROOT = resolve(import.meta.dirname, "../../..");
export const PEERS = join(ROOT, "tests/peers/node_modules");
export const FAKE_SERVER = join(ROOT, "build/tools/fakeserver");
export const PI = join(PEERS, "pi-current/dist/bundle/cli.js");

/** An entry for the test server with some tools. */
export const fake = (tools, rest = {}, ...args) => ({
  command: FAKE_SERVER,
  args: ["-tools", tools, ...args],
  ...rest,
});

/** An entry for one of the MCP project's reference servers. */
export const reference = (name, ...args) => ({
  command: "node",
  args: [join(PEERS, `@modelcontextprotocol/server-${name}/dist/index.js`), ...args],
});

/** A scratch home with an agent folder and a workspace. Paths given to it are relative to that home. */
export class Sandbox {
  home = realpathSync(mkdtempSync(join(tmpdir(), "patchbay-test-")));
  workspace = join(this.home, "code/shop");
  #cleanups = [];

  constructor() {
    mkdirSync(this.workspace, { recursive: true });
    this.script("xdg-open", `echo "$1" >> "${this.path("opened")}"`);
    this.env = {
      HOME: this.home,
      PATH: [this.path("bin"), dirname(process.execPath), "/usr/bin", "/bin"].join(":"),
      TERM: "xterm",
      LANG: "C.UTF-8",
      PI_OFFLINE: "1",
      PATCHBAY_SYSTEM_DIR: this.path("etc"),
      NO_AT_BRIDGE: "1",
    };
  }

  path(name) {
    const known = {
      global: ".pi/agent/mcp.json",
      project: "code/shop/.pi/mcp.json",
      trust: ".pi/agent/trust.json",
      settings: ".pi/agent/settings.json",
    };
    return resolve(this.home, known[name] ?? name);
  }

  write(name, content, mode = 0o600) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`, {
      mode,
    });
    return this.path(name);
  }

  script(name, body) {
    this.write(`bin/${name}`, `#!/bin/sh\n${body}\n`, 0o755);
  }

  text(name) {
    return existsSync(this.path(name)) ? readFileSync(this.path(name), "utf8") : undefined;
  }

  json(name) {
    return JSON.parse(this.text(name) ?? "{}");
  }

  servers(scope, mcpServers) {
    this.write(scope, { mcpServers });
  }

  trust(...others) {
    this.write("trust", Object.fromEntries([this.workspace, ...others].map((folder) => [folder, true])));
  }

  /** Runs the real Pi in the workspace and returns what it printed, whatever its exit status. */
  async pi(...args) {
    const result = await promisify(execFile)(process.execPath, [PI, ...args], {
      cwd: this.workspace,
      env: this.env,
    }).catch((error) => error);
    return result.stdout;
  }

  /** Starts a program that is stopped, with its children, when the sandbox closes. */
  start(command, args, options = {}) {
    const child = spawn(command, args, {
      env: this.env,
      cwd: this.workspace,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
      ...options,
    });
    const exited = once(child, "exit");
    this.defer(async () => {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGTERM");
      await exited;
    });
    return child;
  }

  /** Starts a program and returns the first line that it prints. */
  async firstLine(command, args) {
    const [line] = await once(createInterface(this.start(command, args).stdout), "line");
    return line;
  }

  /** Gives the sandbox its own X display and session bus. */
  async desktop() {
    const screen = ["-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"];
    this.env.DISPLAY ??= `:${await this.firstLine("Xvfb", screen)}`;
    const bus = this.write(
      "bus.conf",
      `<busconfig>
        <type>session</type>
        <listen>unix:dir=${this.home}</listen>
        <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
      </busconfig>`,
    );
    this.env.DBUS_SESSION_BUS_ADDRESS ??= await this.firstLine("dbus-daemon", [
      "--config-file",
      bus,
      "--nofork",
      "--print-address",
    ]);
  }

  defer(cleanup) {
    this.#cleanups.unshift(cleanup);
  }

  async close() {
    for (const cleanup of this.#cleanups.splice(0)) await cleanup();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}
