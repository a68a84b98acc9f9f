import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { PEERS, ROOT } from "../e2e/support/sandbox.js";
import { commands } from "./commands.js";
import { interactions } from "./interaction.js";
import { launches } from "./launch.js";
import { inSandbox } from "./measure.js";
import { pins } from "./pinning.js";
import { HEADING, line, rewrite } from "./table.js";
import { usage } from "./usage.js";

const BENCHMARKS = { ...launches, ...interactions, ...commands, ...usage, ...pins };

/** Describes the machine and the programs that are measured. */
function setting() {
  const version = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).version;
  const printed = (command, ...args) => execFileSync(command, args, { encoding: "utf8" }).match(/\d+(\.\d+)+/)[0];
  const programs = [
    `Pi ${version(join(PEERS, "pi-current"))}`,
    `MCP Inspector ${version(join(ROOT, "tests/bench/inspector/node_modules/@modelcontextprotocol/inspector"))}`,
    `Chromium ${printed("chromedriver", "--version")}`,
    `WebKitGTK ${printed("pkg-config", "--modversion", "webkit2gtk-4.1")}`,
    `Node ${process.versions.node}`,
    `Go ${printed("go", "version")}`,
  ];
  const machine = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const load = `load average ${loadavg()[0].toFixed(1)} at the start`;
  return `Measured on ${machine}, Linux, Xvfb with no GPU, ${load}. ${programs.join(", ")}.`;
}

const { values, positionals: filters } = parseArgs({ options: { write: { type: "boolean" } }, allowPositionals: true });
const names = Object.keys(BENCHMARKS);
const isKnown = (filter) => names.some((name) => name.startsWith(filter));
const isChosen = (name) => filters.length === 0 || filters.some((filter) => name.startsWith(filter));
// Only a whole run may be written, because it replaces the whole table.
if (!filters.every(isKnown) || (values.write && filters.length > 0)) {
  console.error(`Usage: make bench [ARGS=--write | ARGS="PREFIX..."]\nThe benchmarks: ${names.join(", ")}`);
  process.exit(2);
}

const lines = [];
function print(text) {
  lines.push(text);
  console.log(text);
}

print(`${setting()}\n\n${HEADING}`);
for (const name of names.filter(isChosen)) {
  for (const row of await inSandbox(BENCHMARKS[name])) print(line(row));
}
if (values.write) rewrite(join(ROOT, "docs/performance.md"), lines.join("\n"));
