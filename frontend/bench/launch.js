import { on } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { ROOT } from "../e2e/support/sandbox.js";
import { LARGE, SMALL, stdioServers } from "./inputs.js";
import { launchInspector } from "./inspector.js";
import { briefly, interleave, mapValues, medians } from "./measure.js";
import { watchFor } from "./page.js";
import { family, memory, processorTime } from "./processes.js";
import { ahead, atMost, growth, nearFloor, SIZES } from "./table.js";

export const WINDOW = join(ROOT, "build/bin/patchbay");
export const PROBE = join(ROOT, "build/tools/probe.so");
// As webKitTrims in webview.go.
const TRIMMED_WEBKIT = {
  WEBKIT_DISABLE_DMABUF_RENDERER: "1",
  WEBKIT_WEB_RENDER_DEVICE_FILE: "/dev/null",
  JSC_useFTLJIT: "0",
};
const SETTLE_MS = 1000;
const IDLE_MS = 30_000;

export const allConnected = (count, tools) =>
  `${count}/${count} connected · ${(count * tools).toLocaleString("en-US")} tools`;
export const statusHas = (text) => `document.querySelector("footer")?.textContent.includes("${text}")`;

/** Starts a Wails window with no driver attached. Returns the time until each expression was true on screen. */
export async function launchWindow(box, binary, expressions) {
  const conditions = expressions.map((expression) => `() => ${expression}`);
  const report = `(time) => webkit.messageHandlers.probe.postMessage("shown " + time)`;
  const script = `(${watchFor})([${conditions}], ${report})`;
  const start = Date.now();
  const child = box.start(binary, [box.workspace], { env: { ...box.env, LD_PRELOAD: PROBE, PROBE_SCRIPT: script } });
  const times = [];
  for await (const [line] of on(createInterface(child.stdout), "line", { signal: AbortSignal.timeout(60_000) })) {
    if (line.startsWith("shown ")) times.push(line.split(" ")[1] - start);
    if (times.length === expressions.length) break;
  }
  return { ms: times[0], connectedMs: times[1], pid: child.pid, pids: () => family(child.pid) };
}

export const launchEmpty = (box) =>
  launchWindow(box, join(ROOT, "build/tools/emptywindow"), [`document.querySelector("h1")`]);

function launchPatchbay(box, count, tools) {
  // Only the cards in view exist, and each is hidden until it has been measured.
  const isShown = `(card) => getComputedStyle(card).visibility === "visible"`;
  const cardsShown = `[...document.querySelectorAll("[data-card]")].filter(${isShown}).length`;
  return launchWindow(box, WINDOW, [
    `${statusHas(`/${count} connected`)} && ${cardsShown} >= 10 && document.fonts.status === "loaded"`,
    statusHas(allConnected(count, tools)),
  ]);
}

/** Makes a contender that launches something, measures its memory once it has settled, and stops it. */
const withMemory = (box, launch) => () =>
  briefly(box, async (scope) => {
    const launched = await launch(scope);
    await pause(SETTLE_MS);
    return { ...launched, memory: memory(launched.pids()) };
  });

async function launchAndMemory(box) {
  const entries = stdioServers(20, SMALL);
  box.servers("global", entries);
  await box.desktop();
  const results = await interleave(
    {
      ours: withMemory(box, (scope) => launchPatchbay(scope, 20, SMALL)),
      floor: withMemory(box, launchEmpty),
      leanFloor: withMemory(box, (scope) =>
        launchEmpty(Object.assign(scope, { env: { ...box.env, ...TRIMMED_WEBKIT } })),
      ),
      peer: withMemory(box, (scope) => launchInspector(scope, entries, { browserIsOpen: false })),
      warmPeer: () => briefly(box, (scope) => launchInspector(scope, entries, { browserIsOpen: true })),
    },
    { rounds: 31 }, // a launch varies by a tenth from one to the next
  );
  const time = medians(results, "ms");
  const held = medians(results, "memory");
  const lean = "The same, with Patchbay's WebKit settings for the floor";
  return [
    { work: "Launch to 20 cards", unit: "ms", ...time, goals: [nearFloor(1.2), ahead(2.5)] },
    { work: lean, unit: "ms", ours: time.ours, floor: time.leanFloor },
    { work: "The same, with the peer's browser already open", unit: "ms", ours: time.ours, peer: time.warmPeer },
    { work: "Launch to all 20 connected", unit: "ms", ours: medians(results, "connectedMs").ours },
    { work: "Memory (PSS), without the servers", unit: "MiB", ...held, goals: [nearFloor(1.2)] },
    { work: lean, unit: "MiB", ours: held.ours, floor: held.leanFloor },
  ];
}

async function windowGrowth(box) {
  await box.desktop();
  const atSize = (count) =>
    withMemory(box, (scope) => {
      box.servers("global", stdioServers(count, LARGE));
      return launchPatchbay(scope, count, LARGE);
    });
  const results = await interleave(Object.fromEntries(SIZES.map((count) => [count, atSize(count)])), { rounds: 5 });
  return [
    growth("Launch to all connected", "ms", medians(results, "connectedMs")),
    growth("The window's memory (PSS)", "MiB", medians(results, "memory")),
  ];
}

async function idle(box) {
  box.servers("global", stdioServers(20, SMALL));
  await box.desktop();
  // Patchbay starts last, so that its window is on top and is painted.
  const windows = { floor: await launchEmpty(box), ours: await launchPatchbay(box, 20, SMALL) };
  await pause(10 * SETTLE_MS);
  const sample = () =>
    mapValues(windows, ({ pids }) => ({ busy: processorTime(pids()), held: memory(pids(), "Anonymous") }));
  const before = sample();
  await pause(IDLE_MS);
  const after = sample();
  const added = (field, scale = 1) => mapValues(after, (now, name) => scale * (now[field] - before[name][field]));
  const remark = `over ${IDLE_MS / 1000} s`;
  return [
    {
      work: "Idle with 20 connected: share of a core",
      unit: "%",
      ...added("busy", 100 / IDLE_MS),
      remark,
      goals: [atMost(0.3)],
    },
    { work: "Idle with 20 connected: memory added", unit: "MiB", ...added("held"), remark, goals: [atMost(0.5)] },
  ];
}

export const launches = { launch: launchAndMemory, "window-growth": windowGrowth, idle };
