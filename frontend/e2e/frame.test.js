import { card, expect, fake, Key, test } from "./support/test.js";

const widthOf = (app, selector) => app.run((selector) => document.querySelector(selector).offsetWidth, selector);
const element = (app, selector) => app.run((selector) => document.querySelector(selector), selector);

async function hover(app, selector) {
  await app.driver
    .actions()
    .move({ origin: await element(app, selector) })
    .perform();
}

test("the side pane resizes by drag and by keys, expands, and is remembered", async ({ box, open }) => {
  box.servers("global", { a: fake("x") });
  const app = await open();
  await app.resize(1440, 900);
  await app.click("a");
  await app.sees("mcp__a__x", "aside");
  const usual = await widthOf(app, "aside");

  const handle = await element(app, "[role=separator]");
  await app.driver
    .actions()
    .move({ origin: handle })
    .press()
    .move({ origin: "pointer", x: -90, y: 0 })
    .release()
    .perform();
  await expect.poll(() => widthOf(app, "aside")).toBeGreaterThan(usual + 80);
  const dragged = await widthOf(app, "aside");
  await app.run((handle) => handle.focus(), handle);
  await app.press(Key.ARROW_RIGHT);
  await expect.poll(() => widthOf(app, "aside")).toBeLessThan(dragged - 20);
  const chosen = await widthOf(app, "aside");

  const handleToEdge = () => {
    const leftOf = (selector) => document.querySelector(selector).getBoundingClientRect().left;
    return Math.abs(leftOf("[role=separator]") - leftOf("aside"));
  };
  for (const width of [1100, 1440]) {
    await app.resize(width, 900);
    await expect.poll(() => app.run(handleToEdge)).toBeLessThan(3);
  }

  await app.click("Expand to the full width");
  await expect.poll(() => widthOf(app, "aside")).toBeGreaterThan(1200);
  await expect.poll(() => box.json(".config/patchbay/state.json").paneExpanded).toBe(true);
  await app.driver.navigate().refresh();
  await app.click("a");
  await app.click("Show the list too");
  await expect.poll(async () => Math.abs((await widthOf(app, "aside")) - chosen)).toBeLessThan(3);
});

test("the sidebar counts and folds, and tooltips give cut text and yield to menus", async ({ box, open }) => {
  const description = `${"A long account of what this server is for. ".repeat(8)}The end.`;
  box.servers("global", { a: fake("x", { description }), broken: { command: "no-such-program" } });
  const app = await open();
  await app.resize(1440, 900);
  await app.reaches("broken", "failed");
  expect(await app.text("nav [data-count]")).toBe("2\n1");
  await app.sees("Catalog", "nav");

  await app.reaches("a", "connected");
  await app.run((selector) => document.querySelector(selector).focus(), `${card("broken")} button`);
  await app.press(Key.ARROW_DOWN);
  await app.sees("The end.", "[role=tooltip]");
  // A whole list that takes the focus shows none of its rows' text. This timer ends after the tooltip's own.
  const tipOfList = await app.driver.executeAsyncScript((done) => {
    Object.assign(document.querySelector("section[aria-label=Servers]"), { tabIndex: -1 }).focus();
    setTimeout(() => done(document.querySelector("[role=tooltip]")?.textContent ?? ""), 400);
  });
  expect(tipOfList).toBe("");

  await hover(app, '[aria-label="More for a"]');
  await app.sees("More for a", "[role=tooltip]");
  await app.click("More for a");
  await app.sees("Duplicate", "[role=menu]");
  expect(await app.has("[role=tooltip]")).toBe(false);
  await app.type("du");
  await app.press(Key.ENTER);
  await app.reaches("a-copy", "connected");

  await app.resize(760, 520);
  await expect.poll(() => widthOf(app, "nav")).toBe(52);
  await hover(app, "[data-page=catalog]");
  await app.sees("Catalog (3)", "[role=tooltip]");
  const isSelectable = (selector) =>
    app.run((selector) => getComputedStyle(document.querySelector(selector)).webkitUserSelect === "text", selector);
  expect([await isSelectable("h1"), await isSelectable(`${card("broken")} p`)]).toEqual([false, true]);
});
