import { card, expect, fake, Key, test, until } from "./support/test.js";

const off = (rest) => fake("x", { enabled: false, ...rest });
const names = (box) => Object.keys(box.json("global").mcpServers);

/** Counts, from now on, the repeats of a held key and the second clicks of double clicks. */
async function countRepeats(app) {
  await app.run(() => {
    window.repeats = 0;
    const note = (event) => (event.repeat || event.detail > 1) && window.repeats++;
    for (const type of ["keydown", "mouseup"]) addEventListener(type, note, { capture: true });
  });
  return () => app.run(() => window.repeats);
}

/** Clicks twice with the real pointer, slowly enough for the first click to take effect in between. */
async function doubleClick(app, selector) {
  await app.pointAt(selector);
  const releases = await countRepeats(app);
  app.xdotool("click", "--repeat", 2, "--delay", 200, 1);
  await until("the second click", releases);
}

test("a held key, a double click and Caps Lock each do one thing", async ({ box, open }) => {
  const toolExposure = { first: "hidden", second: "hidden", third: "hidden" };
  box.servers("global", { a: off(), b: off(), c: off({ toolExposure }) });
  const app = await open();
  await app.resize(1200, 700);
  await app.reaches("a", "disabled");

  await app.run((selector) => document.querySelector(selector).focus(), `${card("a")} button`);
  const repeats = await countRepeats(app);
  app.xdotool("keydown", "Delete");
  await until("the key to repeat", async () => (await repeats()) >= 10);
  app.xdotool("keyup", "Delete");
  await app.sees("Removed a");
  expect(names(box)).toEqual(["b", "c"]);

  app.xdotool("key", "Caps_Lock", "key", "ctrl+z");
  await app.reaches("a", "disabled");
  app.xdotool("key", "Caps_Lock");

  await app.click("c");
  await app.click("Rules");
  const rules = () => Object.keys(box.json("global").mcpServers.c.toolExposure);
  await doubleClick(app, "[aria-label='Remove rule first']");
  await app.loses("[data-rule=first]");
  await doubleClick(app, ".toast button");
  await app.sees("first", "[data-rule]");
  expect(rules()).toEqual(["first", "second", "third"]);
});

test("the palette takes the exact name, and a refused change leaves nothing stale", async ({ box, open }) => {
  box.servers("global", { "github-enterprise": off(), github: off() });
  const app = await open();
  await app.reaches("github", "disabled");
  await app.press(Key.CONTROL, "k");
  await app.fill("Command", "remove github");
  await app.press(Key.ENTER);
  await expect.poll(() => names(box)).toEqual(["github-enterprise"]);

  await app.click("Preferences");
  box.write("settings", "{");
  await app.sees("Pi cannot read");
  await app.click("Only");
  await app.sees("cannot be changed", ".toast");
  expect(await app.has("[aria-label='Codemode mode'] :first-child :checked")).toBe(true);
  box.write("settings", {});
  await app.loses(".toast");
  await app.click("Only");
  await expect.poll(() => box.json("settings")).toEqual({ codemode: { mode: "only" } });
});

test("the scope switch follows the workspace", async ({ box, open }) => {
  box.servers("global", { a: off() });
  box.write("code/blog/README", "");
  box.trust(box.path("code/blog"));
  const app = await open();
  const switchTo = (folder) => app.run((folder) => void window.go.panel.Workspaces.Open(folder), folder);
  const chosen = "[aria-label='Where changes apply'] .chosen";
  await app.click("a");
  await app.click("This project only");
  await app.sees("This project only", chosen);
  await switchTo(box.path("code/blog"));
  await app.sees("Everywhere", chosen);
  await switchTo(box.workspace);
  await app.sees("This project only", chosen);
});
