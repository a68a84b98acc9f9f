import { existsSync } from "node:fs";
import { converse } from "./support/model.js";
import { card, expect, fake, Key, test, until } from "./support/test.js";

const row = (name) => `[data-server="${name}"]`;

test("the window follows a running Pi, and opens a failed call in the workbench", async ({ box, open }) => {
  const secret = "sk-live-0123456789abcdefghij";
  const refusal = { isError: true, content: [{ type: "text", text: `<b>Bad</b> key ${secret}` }] };
  const journal = box.path("journal");
  const refusing = ["-reply", `tools/call=${JSON.stringify(refusal)}`, "-record", journal];
  box.servers("global", {
    idle: fake("x"),
    scripted: fake("get-it"),
    refusing: fake("send", { exposure: "direct", env: { API_KEY: secret } }, ...refusing),
  });
  const app = await open();
  await app.press("5");
  await app.sees("Patchbay looked in ~/.pi/agent/sessions");

  const pi = await converse(box);
  await pi.call("codemode", { code: "await tools.mcp__scripted__get_it({}); await tools.mcp__scripted__get_it({})" });
  await app.sees("2", "[data-figure=Calls] strong");
  await app.click("scripted");
  await app.sees("get-it", "[data-tool]");
  await app.sees("2 through codemode");
  for (const attempt of [1, 2, 3]) await pi.call("mcp__refusing__send", { to: "ann", attempt });
  await app.sees("failing", row("refusing"));
  await app.sees("<b>Bad</b> key", "[data-failure=send]");
  expect(await app.text()).not.toContain(secret);
  await pi.finish();

  const callsSent = () =>
    box
      .text("journal")
      .split("\n")
      .filter((line) => line.includes("tools/call")).length;
  const before = callsSent();
  expect(before).toBe(3);
  await app.click("Open in workbench", "[data-failure=send]");
  await app.click("JSON");
  await until(
    "the arguments",
    async () => JSON.parse(await app.text("[aria-label='Arguments as JSON']")).attempt === 3,
  );
  expect(callsSent()).toBe(before);
  await app.press(Key.ESCAPE);

  await app.click("Servers", "nav");
  await app.sees("2 calls · just now", card("scripted"));
  await app.sees("not called", card("idle"));
  await app.sees("calls failing", card("refusing"));
  await app.click("Sort");
  await app.click("Most used");
  await app.driver.actions().move({ x: 1, y: 1 }).perform();
  const names = () =>
    app.run(() =>
      [...document.querySelectorAll("[data-card]")]
        .toSorted((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((each) => each.ariaLabel),
    );
  await expect.poll(names).toEqual(["refusing", "scripted", "idle"]);
  await app.click("refusing");
  await app.sees("3 calls · just now", "[data-tool=send]");
  await app.sees("3 of Pi's last 3 calls failed", "[data-tool=send]");

  const cache = box.path(".config/patchbay/usage");
  expect(existsSync(cache)).toBe(true);
  await app.click("Preferences", "nav");
  await app.click("Read Pi's sessions");
  await until("the cache to go", () => !existsSync(cache));
  await app.click("Servers", "nav");
  await app.loses("[data-use]");
  await app.click("Usage", "nav");
  await app.click("Turn on");
  await app.sees("5", "[data-figure=Calls] strong");
});

test("the demo's suggestions are applied singly or together, undone at once, and dismissed", async ({ open }) => {
  const app = await open({ args: ["demo"] });
  const titles = () =>
    app.run(() => [...document.querySelectorAll("[data-suggestion]")].map((each) => each.dataset.suggestion));
  const all = [
    "Switch off warehouse",
    "Switch off design-docs",
    "Move 4 tools of notes to codemode",
    "Move 2 tools of database to codemode",
    "Make snapshot of browser direct",
  ];
  await app.reaches("design-docs", "connected");
  await app.click("Usage", "nav");
  await app.sees("wiki", '[aria-label="No longer configured"]');
  await app.sees("MiB less memory", '[data-suggestion="Switch off design-docs"]');
  await expect.poll(titles).toEqual(all);

  const total = async () => {
    await app.click("Context", "nav");
    await app.sees("About", "[data-total]");
    const tokens = Number((await app.text("[data-total]")).replace(/\D/g, ""));
    await app.click("Usage", "nav");
    return tokens;
  };
  const before = await total();
  await app.sees("Saves about", "[data-together]");
  const promised = Number((await app.text("[data-together]")).match(/about (\d+)/)[1]);
  await app.click("Apply 5 selected");
  await app.sees("Nothing to suggest");
  expect(await total()).toBe(before - promised);
  await app.press(Key.CONTROL, "z");
  await expect.poll(titles).toEqual(all);
  expect(await total()).toBe(before);

  await app.click("Everywhere", '[data-suggestion="Switch off warehouse"]');
  await app.click("This project only", "[role=menu]");
  await app.click("Apply: Switch off warehouse");
  await app.sees("in this project");
  await app.click("Dismiss: Make snapshot of browser direct");
  await expect.poll(titles).toEqual(all.slice(1, 4));
  await app.click("Show 1 dismissed");
  await expect.poll(titles).toEqual(all.slice(1));
});
