import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { npx, useRegistry } from "../e2e/support/registry.js";
import { ROOT, reference } from "../e2e/support/sandbox.js";
import { until } from "../e2e/support/window.js";
import { piList } from "./commands.js";
import { SMALL, serverName, stdioServers } from "./inputs.js";
import { launchEmpty, launchWindow, statusHas, WINDOW } from "./launch.js";
import { briefly, interleave, medians } from "./measure.js";
import { family, memory, servers } from "./processes.js";
import { ahead, nearFloor } from "./table.js";

const SETTLE_MS = 2000;
const REFERENCES = ["everything", "filesystem", "memory", "sequential-thinking"];
const INITIALIZE = JSON.stringify({
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "bench", version: "1" } },
});

/** Starts some entries, waits until each has answered, and returns the memory of all their processes. */
const weigh = (box, entries) =>
  briefly(box, async (scope) => {
    const started = Object.values(entries).map(async ({ command, args }) => {
      const server = scope.start(command.replace(/^~/, box.home), args, { stdio: ["pipe", "pipe", "ignore"] });
      server.stdin.write(`${INITIALIZE}\n`);
      const [answer] = await once(createInterface(server.stdout), "line");
      assert(JSON.parse(answer).result, `${command} did not answer`);
      return server.pid;
    });
    const pids = await Promise.all(started);
    await pause(SETTLE_MS);
    return memory(pids.flatMap((pid) => family(pid)));
  });

const throughRegistry = (name) => npx(`@modelcontextprotocol/server-${name}`, ...(name === "filesystem" ? ["."] : []));

/** Pi's start and the servers' memory, with the same entries before and after `pin --all`. */
const pinning = (names, work) => async (box) => {
  await useRegistry(box);
  const throughNpx = Object.fromEntries(names.map((name, index) => [serverName(index), throughRegistry(name)]));
  box.servers("global", throughNpx);
  const options = { env: box.env, cwd: box.workspace };
  await promisify(execFile)(join(ROOT, "build/bin/patchbay-cli"), ["pin", "--all"], options);
  const pinned = box.json("global").mcpServers;
  assert(Object.values(pinned).every(({ command }) => command !== "npx"));

  const contender = (entries) => async () => {
    box.servers("global", entries);
    return { ...(await piList(box)), memory: await weigh(box, entries) };
  };
  const results = await interleave({ ours: contender(pinned), peer: contender(throughNpx) }, { rounds: 5 });
  for (const result of results.ours) assert.equal(result.tools, results.peer[0].tools);
  return [
    { work: `\`pi mcp list\`, ${work}, pinned`, unit: "ms", ...medians(results, "ms"), goals: [ahead(2)] },
    { work: "Their memory (PSS)", unit: "MiB", ...medians(results, "memory"), goals: [ahead(2)] },
  ];
};

/** The window with all its children, once it has lost the focus and its servers have stopped. */
async function atRest(box, entries) {
  box.servers("global", entries);
  const count = Object.keys(entries).length;
  const loseFocus = `dispatchEvent(new Event("blur"))`;
  const weighed = (launch) => () =>
    briefly(box, async (scope) => {
      const { pid, pids } = await launch(scope);
      await until("the servers to stop", () => servers(pid).length === 0);
      await pause(SETTLE_MS);
      return { memory: memory(pids()) };
    });
  const ours = weighed((scope) => launchWindow(scope, WINDOW, [statusHas(`${count}/${count} connected`), loseFocus]));
  const figures = medians(await interleave({ ours, floor: weighed(launchEmpty) }, { rounds: 3 }), "memory");
  return { unit: "MiB", ...figures, goals: [nearFloor(1.25)] };
}

async function resting(box) {
  box.env.PATCHBAY_REST_AFTER = "1s";
  await box.desktop();
  const real = Array.from({ length: 12 }, (_, i) => [serverName(i), reference(REFERENCES[i % REFERENCES.length])]);
  return [
    {
      work: "At rest with 12 Node servers: memory with all children",
      ...(await atRest(box, Object.fromEntries(real))),
    },
    { work: "The same, with 200 small servers", ...(await atRest(box, stdioServers(200, SMALL))) },
  ];
}

export const pins = {
  "pin-four": pinning(REFERENCES, "the four reference servers"),
  "pin-three": pinning(REFERENCES.slice(1), "without `server-everything`"),
  "pin-twelve": pinning([...REFERENCES, ...REFERENCES, ...REFERENCES], "twelve of them"),
  rest: resting,
};
