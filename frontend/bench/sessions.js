import { closeSync, mkdirSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";

const WORKSPACES = 20;
const SERVERS = 12;
const TOOLS = 25;
const DAY_MS = 86_400_000;
const SOURCE =
  'const total = items.reduce((sum, item) => sum + item["price"], 0);\n\tif (total > limit) return "über";\n';

/** A seeded generator of numbers from 0 up to 1. */
function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** Writes one session as Pi does, and counts its MCP calls. */
class Session {
  calls = 0;
  bytes = 0;
  #entries = 0;

  constructor(file, cwd, start, random) {
    Object.assign(this, { file, clock: start, random });
    this.#write({ type: "session", version: 3, id: String(start), timestamp: new Date(start).toISOString(), cwd });
    const declaration = (name) => ({ name, description: this.#text(300), parameters: { type: "object" } });
    const toolsAdded = Array.from({ length: 2 * TOOLS }, () => declaration(this.#tool().name));
    const listed = Array.from({ length: SERVERS }, (_, server) => `- mcp__server_${server}`).join("\n");
    this.#say({ role: "system", content: "", sections: { rules: this.#text(3000), codemode: listed }, toolsAdded });
  }

  /** One request by the model and its result: half are Pi's own tools, a third MCP tools, and the rest scripts. */
  turn() {
    const chance = this.random();
    const { name, server, tool } = this.#tool();
    const toolName = chance < 0.5 ? "read" : chance < 0.84 ? name : "codemode";
    const toolCallId = `call_${this.#entries}`;
    const request = { type: "toolCall", id: toolCallId, name: toolName, arguments: { query: this.#text(100) } };
    const usage = { input: 1200, output: 300, cacheRead: 0, cacheWrite: 0, totalTokens: 1500 };
    this.#say({ role: "assistant", content: [{ type: "text", text: this.#text(800) }, request], model: "m", usage });
    const result = { role: "toolResult", toolCallId, toolName, content: [{ type: "text", text: this.#text(6000) }] };
    const ending = { isError: this.random() < 0.05, durationMs: Math.round(900 * this.random()) };
    if (toolName === "codemode") {
      const calls = [1, 2, 3].map((step) => ({ id: `${toolCallId}/${step}`, name: this.#tool().name, status: "ok" }));
      const nestedCalls = { calls: calls.map((call) => ({ ...call, arguments: {}, durationMs: 9 })), complete: true };
      const details = { calls: calls.map((call) => ({ ...call, args: "{}", durationMs: 9.1 })) };
      this.#say({ ...result, details, ...ending, nestedCalls });
      this.calls += calls.length;
    } else {
      this.#say({ ...result, details: toolName === name ? { server, tool } : undefined, ...ending });
      this.calls += Number(toolName === name);
    }
  }

  #tool() {
    const server = Math.floor(SERVERS * this.random());
    const tool = `tool_${Math.floor(TOOLS * this.random())}`;
    return { name: `mcp__server_${server}__${tool}`, server: `server_${server}`, tool };
  }

  /** Text whose length varies exponentially about a mean. */
  #text(mean) {
    return SOURCE.repeat(Math.ceil((-mean * Math.log(this.random())) / SOURCE.length));
  }

  #say(message) {
    this.clock += 1000;
    const [parentId, id] = [this.#entries, ++this.#entries].map((number) => number.toString(16).padStart(8, "0"));
    this.#write({ type: "message", id, parentId, timestamp: new Date(this.clock).toISOString(), message });
  }

  #write(entry) {
    this.bytes += writeSync(this.file, `${JSON.stringify(entry)}\n`);
  }
}

/** Adds sessions of the last four weeks to a sandbox, numbered from first. Returns their paths and MCP calls. */
export function writeSessions(box, { first, count, bytesEach }) {
  const random = seeded(1 + first);
  const paths = [];
  let calls = 0;
  for (let number = first; number < first + count; number++) {
    const cwd = `${box.workspace}${number % WORKSPACES || ""}`;
    const folder = box.path(`.pi/agent/sessions/-${cwd.replaceAll("/", "-")}--`);
    mkdirSync(folder, { recursive: true });
    paths.push(join(folder, `${number}.jsonl`));
    const file = openSync(paths.at(-1), "w");
    const session = new Session(file, cwd, Date.now() - Math.round((1 + 27 * random()) * DAY_MS), random);
    while (session.bytes < bytesEach) session.turn();
    closeSync(file);
    calls += session.calls;
  }
  return { paths, calls };
}
