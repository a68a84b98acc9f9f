import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { CLI, run } from "./commands.js";
import { interleave, medians } from "./measure.js";
import { peakMemory } from "./processes.js";
import { writeSessions } from "./sessions.js";
import { ahead, atMost } from "./table.js";

const FILES = Number(process.env.BENCH_SESSIONS ?? 2000);
const BYTES_EACH = 500_000;
const GROWTH = 10;
const MAX_STEEPENING = 1.5;

// Prints a line for each MCP call, with what Patchbay keeps of it.
const JQ_FILTER = `select(.message.role? == "toolResult") | .timestamp as $time | .message
  | (select(.toolName | startswith("mcp__")) | [$time, .toolName, .isError, .durationMs]),
    (.nestedCalls.calls[]? | select(.name | startswith("mcp__")) | [$time, .name, .status == "error", .durationMs])`;

const sizeOf = (files) => `${(files * BYTES_EACH) / 1e9} GB of sessions in ${files.toLocaleString("en-US")} files`;

/** Patchbay with no index and with one. Each must count every call. */
function contenders(box, calls) {
  const warm = async () => {
    let peak = 0;
    const watch = (pid) => (peak = Math.max(peak, peakMemory(pid)));
    const { ms, output } = await run(box, CLI, ["usage", "--all", "--json"], watch);
    assert.equal(JSON.parse(output).total.calls, calls);
    return { ms, peak };
  };
  const cold = () => {
    rmSync(box.path(".config/patchbay/usage"), { recursive: true, force: true });
    return warm();
  };
  return { cold, warm };
}

async function indexing(box) {
  const { paths, calls } = writeSessions(box, { first: 0, count: FILES, bytesEach: BYTES_EACH });
  const peer = async () => {
    const result = await run(box, "jq", ["-c", JQ_FILTER, ...paths]);
    assert.equal(result.output.trimEnd().split("\n").length, calls);
    return result;
  };
  const floor = async () => {
    const result = await run(box, "wc", ["-l", ...paths]);
    assert.match(result.output, /^ *[1-9]\d* total$/m);
    return result;
  };
  const results = await interleave({ ...contenders(box, calls), peer, floor }, { rounds: 3 });
  const ms = medians(results, "ms");
  const peak = medians(results, "peak").cold;

  const more = writeSessions(box, { first: FILES, count: (GROWTH - 1) * FILES, bytesEach: BYTES_EACH });
  const grown = await interleave(contenders(box, calls + more.calls), { rounds: 3 });
  const growth = (work, unit, small, large) => ({
    work: `${work}, ${GROWTH} times the size`,
    unit,
    ours: large,
    remark: `${(large / small).toFixed(1)}x`,
    goals: [() => [`linear (at most ${MAX_STEEPENING * GROWTH}x)`, large <= MAX_STEEPENING * GROWTH * small]],
  });
  return [
    {
      work: `\`usage\` with no index, ${sizeOf(FILES)}`,
      unit: "ms",
      ours: ms.cold,
      peer: ms.peer,
      floor: ms.floor,
      goals: [atMost(2000), ahead(5)],
    },
    { work: "Its peak memory", unit: "MiB", ours: peak, goals: [atMost(100)] },
    { work: "`usage` with an index", unit: "ms", ours: ms.warm, goals: [atMost(100)] },
    growth("`usage` with no index", "ms", ms.cold, medians(grown, "ms").cold),
    growth("Its peak memory", "MiB", peak, medians(grown, "peak").cold),
    growth("`usage` with an index", "ms", ms.warm, medians(grown, "ms").warm),
  ];
}

export const usage = { usage: indexing };
