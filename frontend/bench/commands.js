import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { PI, ROOT, reference } from "../e2e/support/sandbox.js";
import { claudeJson, httpServers, LARGE, SMALL, serverName, stdioServers } from "./inputs.js";
import { interleave, medians } from "./measure.js";
import { peakMemory } from "./processes.js";
import { ahead, atMost, growth, SIZES } from "./table.js";

export const CLI = join(ROOT, "build/bin/patchbay-cli");
const BARE_LIST = join(ROOT, "build/tools/barelist");

/** Times a command that must succeed, from its start to its exit. Meanwhile watch, if given, gets its process ID. */
export async function run(box, command, args, watch) {
  const start = performance.now();
  const child = spawn(command, args, {
    env: box.env,
    cwd: box.workspace,
    stdio: ["ignore", "pipe", "inherit"],
    timeout: 180_000,
  });
  const watching = watch && setInterval(() => watch(child.pid), 10);
  const [output, [status]] = await Promise.all([text(child.stdout), once(child, "exit")]);
  const ms = performance.now() - start;
  clearInterval(watching);
  assert.equal(status, 0, `${command} ${args.join(" ")} failed: ${output.slice(0, 2000)}`);
  return { ms, output };
}

const patchbay = (box, ...args) => run(box, CLI, args);
const pi = (box, ...args) => run(box, process.execPath, [PI, "mcp", ...args]);

/** Checks that a run of `list --json` reached every server, and adds its count of tools. */
function listed(box, { ms, output }) {
  const { servers } = JSON.parse(output);
  const connected = servers.filter((server) => server.state === "connected").map((server) => server.name);
  assert.deepEqual(connected.sort(), Object.keys(box.json("global").mcpServers).sort());
  return { ms, tools: servers.flatMap((server) => server.tools).length };
}

export const piList = async (box) => listed(box, await pi(box, "list", "--json"));

/** Makes a benchmark of `list` on some entries, whose goal is to be a factor faster than Pi. */
const listing = (work, factor, rounds, entries) => async (box) => {
  box.servers("global", await entries(box));
  const floor = async () => {
    const { ms, output } = await run(box, BARE_LIST, [box.path("global")]);
    return { ms, tools: Number(output) };
  };
  const ours = async () => listed(box, await patchbay(box, "list", "--json"));
  const results = await interleave({ ours, peer: () => piList(box), floor }, { rounds });
  const { tools } = results.peer[0];
  for (const result of [...results.ours, ...results.peer]) assert.equal(result.tools, tools);
  // The floor offers no roots, and a few tools are listed only for a client that does.
  for (const result of results.floor) assert(result.tools >= 0.9 * tools, "the floor listed too few tools");
  return [{ work: `\`list --json\`, ${work}`, unit: "ms", ...medians(results, "ms"), goals: [ahead(factor)] }];
};

const referenceServers = (box) => ({
  everything: reference("everything"),
  filesystem: reference("filesystem", box.workspace),
  memory: reference("memory"),
  thinking: reference("sequential-thinking"),
});

/** Makes a contender that fails unless its output passes a check. */
const checked = (start, isRight) => async () => {
  const result = await start();
  assert(isRight(result.output), `unexpected output: ${result.output.slice(0, 2000)}`);
  return result;
};

async function otherCommands(box) {
  const entries = stdioServers(20, SMALL);
  entries[serverName(0)].exposure = "direct";
  const adding = (program) => () => {
    box.servers("global", entries);
    return program(box, "add", "added", "--url", "https://example.com/mcp");
  };
  const wasAdded = () => Object.keys(box.json("global").mcpServers).length === 21;
  const command = (args, isRight) => ({ ours: checked(() => patchbay(box, ...args), isRight) });
  const works = {
    "`doctor`, 20 servers": command(["doctor", "--json"], (output) =>
      JSON.parse(output).findings.every((finding) => finding.severity === "advice"),
    ),
    "`context`, 20 servers": command(
      ["context", "--json"],
      (output) => JSON.parse(output).declared.filter((tool) => tool.server === serverName(0)).length === SMALL,
    ),
    "`call`, one of 20 servers": command(["call", serverName(7), "get_issue", '{"repository":"a/b"}'], (output) =>
      output.includes("a/b"),
    ),
    "`add`, beside 20 servers": { ours: checked(adding(patchbay), wasAdded), peer: checked(adding(pi), wasAdded) },
  };
  const rows = [];
  for (const [work, contenders] of Object.entries(works)) {
    box.servers("global", entries);
    rows.push({ work, unit: "ms", ...medians(await interleave(contenders, { rounds: 9 }), "ms") });
  }
  return rows;
}

async function importPreview(box) {
  const path = box.write(".claude.json", claudeJson(20, stdioServers(20, SMALL)));
  assert(box.text(path).length >= 20e6);
  const ours = checked(
    () => patchbay(box, "import", path, "--json"),
    (output) => JSON.parse(output).servers.filter((server) => server.status === "new").length === 20,
  );
  const figures = medians(await interleave({ ours }, { rounds: 11 }), "ms");
  return [{ work: "`import` preview of a 20 MB `~/.claude.json`", unit: "ms", ...figures, goals: [atMost(200)] }];
}

async function listGrowth(box) {
  const atSize = (count) => async () => {
    box.servers("global", stdioServers(count, LARGE));
    let peak = 0;
    const notePeak = (pid) => {
      peak = Math.max(peak, peakMemory(pid));
    };
    const { ms, tools } = listed(box, await run(box, CLI, ["list", "--json"], notePeak));
    assert.equal(tools, count * LARGE);
    return { ms, peak };
  };
  const results = await interleave(Object.fromEntries(SIZES.map((count) => [count, atSize(count)])), {
    rounds: 5,
    warmUps: 0,
  });
  return [
    growth("`list --json`", "ms", medians(results, "ms")),
    growth("Its peak memory", "MiB", medians(results, "peak")),
  ];
}

export const commands = {
  "list-stdio": listing("20 small stdio servers", 6, 11, () => stdioServers(20, SMALL)),
  "list-http": listing("20 HTTP servers", 10, 11, (box) => httpServers(box, 20, SMALL)),
  "list-large": listing("200 servers of 100 tools", 2, 5, () => stdioServers(200, LARGE)),
  "list-reference": listing("the four Node reference servers", 1.8, 5, referenceServers),
  "list-growth": listGrowth,
  commands: otherCommands,
  import: importPreview,
};
