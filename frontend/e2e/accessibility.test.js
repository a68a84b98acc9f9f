import { inspector } from "./support/inspector.js";
import { card, expect, fake, Key, test, until } from "./support/test.js";
import { furnish, tour } from "./support/tour.js";

test.for([
  ["light", 1440, 900],
  ["dark", 760, 520],
  ["dark", 1440, 900],
])(
  "no view has a WCAG 2.2 AA violation or clips, in %s at %ix%i",
  { timeout: 180_000 },
  async ([theme, width, height], { box, open }) => {
    await furnish(box);
    const app = await open();
    await app.resize(width, height);
    const faults = [];
    const inspect = await inspector(app, faults);
    await tour(app, async (name) => {
      await app.theme(theme);
      await inspect(name);
    });
    expect(faults).toEqual([]);
  },
);

test("200 servers with long names do not clip in the smallest window", async ({ box, open }) => {
  const long = (index) => `${"a-very-long-server-name-".repeat(5)}${index}`;
  const entry = (index) =>
    fake(`${"long_tool_name_".repeat(9)},b,c`, { description: "words ".repeat(80), enabled: index < 3, timeout: 5000 });
  box.servers("global", Object.fromEntries(Array.from({ length: 200 }, (_, index) => [long(index), entry(index)])));
  box.servers("project", { [long(0)]: { exposure: "direct" } });
  box.trust();
  const app = await open();
  await app.resize(760, 520);
  await app.sees("3/3 connected");
  const faults = [];
  const inspect = await inspector(app, faults);
  await inspect("servers");
  await app.click(long(0));
  await app.sees("tokens", "aside");
  await inspect("tools");
  for (const page of ["Context", "Projects", "Problems"]) {
    await app.click(page, "nav");
    await app.sees(long(1), "main");
    await inspect(page);
  }
  expect(faults).toEqual([]);
});

test("the keyboard alone moves, opens, edits and commands, and changes are announced", async ({ box, open }) => {
  box.servers("global", { alpha: fake("x"), beta: fake("y") });
  const app = await open();
  await app.resize(1280, 800);
  await app.sees("2/2 connected");
  const focused = () => app.run(() => document.activeElement.ariaLabel ?? document.activeElement.textContent.trim());

  await app.press("/");
  for (let presses = 0; presses < 12 && (await focused()) !== "alpha"; presses++) await app.press(Key.TAB);
  await app.press(Key.ARROW_DOWN);
  await expect.poll(focused).toBe("beta");
  expect(await app.has(`${card("beta")} :focus-visible`)).toBe(true);
  await app.press(Key.ENTER);
  await app.sees("mcp__beta__y", "aside");
  await app.press(Key.ESCAPE);
  await app.loses("aside");
  await app.press("e");
  await app.sees("Edit beta", "dialog");
  await app.press(Key.ESCAPE);
  await expect.poll(focused).toBe("beta");

  await app.press(Key.CONTROL, "k");
  await app.field("Command");
  await app.type("disable alpha");
  await app.press(Key.ENTER);
  await app.sees("alpha: Disabled", "footer [role=status]");
  await app.press("1");
  await app.sees("Tokens by server");
  await app.type("?");
  await app.sees("Keyboard shortcuts", "dialog");
});

test("the focus follows a search, a rename, a removal and an addition", async ({ box, open }) => {
  box.servers("global", Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`s${index}`, fake("x")])));
  const app = await open();
  await app.resize(1280, 800);
  await app.sees("40/40 connected");
  const focusIsIn = (selector) => until(`the focus in ${selector}`, () => app.has(`${selector}:focus-within`));

  await app.press("/");
  await focusIsIn(".toolbar");
  await app.type("s3");
  await app.loses(card("s0"));
  await app.press(Key.ARROW_DOWN);
  await focusIsIn(card("s3"));
  await app.press(Key.ARROW_RIGHT);
  await focusIsIn("aside");
  await app.press(Key.ESCAPE);
  await focusIsIn(card("s3"));
  await app.press(Key.DELETE);
  await focusIsIn(card("s30"));

  await app.fill("Search servers and tools", "");
  await app.menu("s1", "Rename");
  await app.field("Name");
  await app.type(`renamed${Key.ENTER}`);
  await focusIsIn(card("renamed"));
  await app.press(Key.CONTROL, "n");
  await app.fill("Paste a server", JSON.stringify({ last: fake("y") }));
  await expect.poll(() => app.value("Name")).toBe("last");
  await app.click("Add");
  await focusIsIn(card("last"));
});
