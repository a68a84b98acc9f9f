import { card, expect, fake, Key, test } from "./support/test.js";

const element = (app, selector) => app.run((selector) => document.querySelector(selector), selector);

test("several cards are changed or removed together, with one Undo", async ({ box, open }) => {
  box.servers("global", { a: fake("x"), b: fake("x"), c: fake("x"), d: fake("x") });
  const before = box.text("global");
  const values = (key) => () => Object.values(box.json("global").mcpServers).map((entry) => entry[key]);
  const app = await open();
  await app.sees("4/4 connected");
  const tick = await element(app, `${card("a")} [aria-label="Select a"]`);
  await app.driver.actions().move({ origin: tick }).click().perform();
  const third = await element(app, `${card("c")} .name`);
  await app.driver.actions().keyDown(Key.SHIFT).click(third).keyUp(Key.SHIFT).perform();
  await app.sees("3 selected");

  await app.click("Exposure", "[role=toolbar]");
  await app.click("Deferred");
  await expect.poll(values("exposure")).toEqual(["deferred", "deferred", "deferred", undefined]);
  await app.click("Disable", "[role=toolbar]");
  await expect.poll(values("enabled")).toEqual([false, false, false, undefined]);

  await app.run((selector) => document.querySelector(selector).focus(), `${card("b")} .name`);
  await app.press("x");
  await app.sees("2 selected");
  await app.press(Key.DELETE);
  await app.sees("Remove 2 servers?", "dialog");
  await app.sees("a, c", "dialog");
  await app.click("Remove", "footer");
  await expect.poll(() => Object.keys(box.json("global").mcpServers)).toEqual(["b", "d"]);
  await app.loses("[role=toolbar]");
  for (let step = 0; step < 3; step++) {
    const now = box.text("global");
    await app.press(Key.CONTROL, "z");
    await expect.poll(() => box.text("global")).not.toBe(now);
    expect(Object.keys(box.json("global").mcpServers)).toHaveLength(4);
  }
  expect(box.text("global")).toBe(before);
});

test("a selection made with the mouse answers to keys, to a search and to a right click", async ({ box, open }) => {
  const servers = { "shop-a": fake("x"), "shop-b": fake("x"), other: fake("x") };
  box.servers("global", servers);
  box.write("code/blog/.pi/mcp.json", { mcpServers: { "shop-b": { enabled: false } } });
  box.trust(box.path("code/blog"));
  const app = await open();
  await app.resize(760, 520);
  await app.sees("3/3 connected");
  const tickByBody = async (name) => {
    const body = await element(app, `${card(name)} .tools`);
    await app.driver.actions().keyDown(Key.CONTROL).click(body).keyUp(Key.CONTROL).perform();
  };
  await tickByBody("shop-a");
  await app.press(Key.ARROW_DOWN);
  const ring = () => getComputedStyle(document.activeElement, "::after").outlineStyle;
  await expect.poll(() => app.run(() => document.activeElement.textContent)).toBe("shop-b");
  expect(await app.run(ring)).toBe("solid");
  await app.press(Key.ESCAPE);
  await app.loses("[role=toolbar]");

  await app.run(() => document.activeElement.blur());
  await app.press(Key.CONTROL, "a");
  await app.sees("3 selected");
  await app.press("/");
  await app.type("shop-");
  await app.sees("2 selected");
  box.servers("global", { ...servers, fresh: fake("y") });
  await app.sees("just added", card("fresh"));

  await app.pointAt(`${card("shop-a")} .name`);
  app.xdotool("click", 3);
  await app.sees("2 servers", "dialog");
  await app.press(Key.ESCAPE);
  await expect.poll(() => app.run(() => document.activeElement.textContent)).toBe("shop-a");
  await app.press(Key.DELETE);
  await app.sees("~/code/blog/.pi/mcp.json", "dialog");
  box.servers("global", { "shop-b": servers["shop-b"], other: servers.other, fresh: fake("y") });
  await app.sees("Remove shop-b?", "dialog");
  await app.click("Remove", "footer");
  await expect.poll(() => Object.keys(box.json("global").mcpServers)).toEqual(["other", "fresh"]);
  await expect.poll(() => box.json("code/blog/.pi/mcp.json").mcpServers).toEqual({});
});

test("a right click opens the menu, which reaches a replaced server; a search shows what is added", async ({
  box,
  open,
}) => {
  const servers = { a: fake("theirs"), other: fake("x") };
  box.servers("global", servers);
  box.servers("project", { a: fake("a_tool_with_a_name_that_is_far_too_long_to_fit_on_a_card_in_a_small_window") });
  box.trust();
  const app = await open();
  await app.resize(760, 520);
  await app.sees("2/2 connected");
  expect(await app.has(`${card("a")} code[data-exposure]`)).toBe(false);
  await app.sees("fakeserver -tools x", card("other"));

  await app.pointAt(`${card("a")} .name`);
  app.xdotool("click", 3);
  await app.click("Edit the user server that it replaces");
  await app.fill("Description", "Mine");
  await app.click("Save");
  await expect.poll(() => box.json("global").mcpServers.a.description).toBe("Mine");
  await app.loses("dialog");
  await app.sees("which Pi runs here instead");

  await app.fill("Search servers and tools", "other");
  await app.loses(card("a"));
  box.servers("global", { ...servers, fresh: fake("y") });
  await app.reaches("fresh", "connected");
  expect(Object.keys(await app.states())).toEqual(["other", "fresh"]);
});

test("a card's switch follows the choice of this project only", async ({ box, open }) => {
  box.servers("global", { a: fake("x") });
  box.trust();
  const before = box.text("global");
  const app = await open();
  await app.reaches("a", "connected");
  await app.click("a");
  await app.click("This project only");
  await app.click("Enable a");
  await expect.poll(() => box.json("project").mcpServers).toEqual({ a: { enabled: false } });
  expect(box.text("global")).toBe(before);
});
