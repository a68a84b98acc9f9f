import assert from "node:assert/strict";
import { once } from "node:events";
import { renameSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import { card, Key, until, Window } from "../e2e/support/window.js";
import { piList } from "./commands.js";
import { LARGE, registryItem, SMALL, serverName, stdioServers, times } from "./inputs.js";
import { allConnected, PROBE, WINDOW } from "./launch.js";
import { p95 } from "./measure.js";
import { installMeter, watchFor } from "./page.js";
import { ahead, atMost } from "./table.js";

const SAMPLES = 40;

/** Makes a benchmark of the time from a save of mcp.json until a card shows it. */
const fileSave =
  ({ count, tools, goals, withPeer = false }) =>
  async (box) => {
    const entries = stdioServers(count, tools);
    box.servers("global", entries);
    const app = await Window.open(box);
    await app.sees(allConnected(count, tools), "footer");
    const ours = [];
    const peer = [];
    for (let save = 0; save < SAMPLES; save++) {
      const name = serverName(save % 10);
      const description = `Saved ${save} times`;
      entries[name].description = description;
      box.servers("saving.json", entries);
      const isShown = `() => document.querySelector('${card(name)}').textContent.includes("${description}")`;
      await app.run(`window.shown = new Promise((resolve) => (${watchFor})([${isShown}], resolve))`);
      await pause(60 + (save % 17)); // so that saves fall on every part of a frame
      const savedAt = Date.now();
      renameSync(box.path("saving.json"), box.path("global"));
      await pause(100); // the driver's own traffic stays out of the way
      ours.push((await app.driver.executeAsyncScript("shown.then(arguments[0])")) - savedAt);
      if (withPeer && save % 4 === 0) peer.push((await piList(box)).ms);
    }
    return [
      {
        work: `File saved to card updated, ${count} servers, p95`,
        unit: "ms",
        ours: p95(ours),
        peer: p95(peer),
        goals,
      },
    ];
  };

function openMetered(box) {
  box.env.PROBE_SCRIPT = `(${installMeter})()`;
  box.script("metered", `LD_PRELOAD="${PROBE} $LD_PRELOAD" exec "${WINDOW}" "$@"`);
  return Window.open(box, { binary: box.path("bin/metered") });
}

/** Measures some steps. Each acts, and returns a check of its effect. */
async function metered(app, work, steps) {
  const readings = [];
  for (const step of steps) {
    await app.run("meter.reset()");
    const check = await step();
    readings.push(await app.driver.executeAsyncScript("meter.read(arguments[0])"));
    await check();
  }
  const ours = p95(readings.map((reading) => reading.script));
  const shown = p95(readings.map((reading) => reading.shown));
  return {
    work: `${work}: script, p95`,
    unit: "ms",
    ours,
    remark: `painted after ${Math.round(shown)} ms`,
    goals: [atMost(16)],
  };
}

/** Steps that type each suffix into the focused field and rub it out. Every keystroke must change the results. */
function keystrokes(app, suffixes, shows) {
  return suffixes.flatMap((suffix) => {
    const press = (key, typed) => async () => {
      await app.type(key);
      return () => shows(typed);
    };
    const letters = [...suffix];
    return [
      ...letters.map((letter, index) => press(letter, suffix.slice(0, index + 1))),
      ...letters.map((_, index) => press(Key.BACK_SPACE, suffix.slice(0, -index - 1))),
    ];
  });
}

async function paletteKeystroke(app) {
  await app.press(Key.CONTROL, "k");
  await app.fill("Command", "server-");
  const steps = keystrokes(app, ["123", "234", "345", "456", "187"], (digits) =>
    app.sees(`server-${digits}`, "[role=listbox][aria-busy=false] [role=option]"),
  );
  const row = await metered(app, "The same, a keystroke in the palette", steps);
  await app.press(Key.ESCAPE);
  return row;
}

async function crowd(box) {
  box.servers("global", stdioServers(500, LARGE));
  const app = await openMetered(box);
  await app.sees(allConnected(500, LARGE), "footer");
  const firstCard = () => app.run(() => document.querySelector("[data-card]").ariaLabel);

  await app.fill("Search servers and tools", "webhook tenant-");
  await app.sees("get_webhook", card(serverName(0)));
  const searches = keystrokes(app, ["123", "234", "345", "456", "187", "298", "376"], async (digits) => {
    assert.equal(await firstCard(), serverName(Number(digits)));
  });
  const rows = [await metered(app, "500 servers, 50,000 tools, a search keystroke", searches)];
  await app.fill("Search servers and tools", "");
  await app.sees("get_issue", card(serverName(0)));
  rows.push(await paletteKeystroke(app));

  const scrollBy = (pixels) =>
    app.run((pixels) => document.querySelector("section[aria-label=Servers] > *").scrollBy(0, pixels), pixels);
  const scroll = async () => {
    const before = await firstCard();
    await scrollBy(240);
    return async () => assert.notEqual(await firstCard(), before);
  };
  const scrolls = times(SAMPLES, () => scroll);
  rows.push(await metered(app, "The same, a scroll of four cards", scrolls));
  await scrollBy(-1e6);
  await until("the top", async () => (await firstCard()) === serverName(0));

  const open = (name) => async () => {
    await app.run((selector) => document.querySelector(selector).click(), `${card(name)} .name`);
    return async () => {
      await app.sees("get_issue", `aside[aria-label="Details of ${name}"] [data-tool]`);
      await app.run((selector) => document.querySelector(selector).click(), `${card(name)} .name`);
      await app.loses("aside");
      await pause(60);
    };
  };
  const openings = times(SAMPLES, (index) => open(serverName(index % 8)));
  return [...rows, await metered(app, "The same, opening a pane", openings)];
}

async function registrySearch(box) {
  const ENTRIES = 20_000;
  const PAGE = 100;
  const registry = createServer((request, response) => {
    const from = Number(new URL(request.url, "http://127.0.0.1").searchParams.get("cursor"));
    const metadata = from + PAGE < ENTRIES ? { nextCursor: String(from + PAGE) } : {};
    response.end(JSON.stringify({ servers: times(PAGE, (index) => registryItem(from + index)), metadata }));
  }).listen(0, "127.0.0.1");
  await once(registry, "listening");
  box.defer(() => registry.close());
  box.write(".config/patchbay/state.json", { registryUrl: `http://127.0.0.1:${registry.address().port}` });
  const app = await openMetered(box);
  for (const control of ["Catalog", "MCP Registry", "Sync now"]) await app.click(control);
  await app.sees("20,000 servers");
  await app.fill("Search the catalog", "agent maker");
  await pause(200);
  const searches = keystrokes(app, ["1234", "2345", "3456", "4567", "5678"], async (digits) => {
    const rows = (await app.text("article .category")).split("\n");
    assert(rows.every((row) => row.includes(`maker${digits}`)));
  });
  return [await metered(app, "20,000 Registry entries, a search keystroke", searches)];
}

export const interactions = {
  save: fileSave({ count: 20, tools: SMALL, goals: [atMost(50), ahead(10)], withPeer: true }),
  "save-large": fileSave({ count: 500, tools: LARGE, goals: [atMost(50)] }),
  crowd,
  registry: registrySearch,
};
