import { expect, fake, Key, test, until } from "./support/test.js";

test("the palette opens a server's pane at a tool, and the catalog is browsed by category", async ({ box, open }) => {
  const many = Array.from({ length: 80 }, (_, index) => `tool_${index}`).join(",");
  box.servers("global", { big: fake(`${many},create_issue`), tracker: fake("create_issue_comment,create_issue") });
  const app = await open();
  await app.resize(760, 520);
  await app.sees("2/2 connected");
  const isAt = (tool) => until(`the focus at ${tool}`, () => app.has(`aside [data-tool=${tool}]:focus-within`));
  async function find(query) {
    await app.press(Key.CONTROL, "k");
    await app.field("Command");
    await app.type(query);
  }

  await find("create issue");
  await expect.poll(() => app.text("[role=option] code")).toBe("create_issue\ncreate_issue\ncreate_issue_comment");
  await app.press(Key.ENTER);
  await isAt("create_issue");
  await app.sees("mcp__big__create_issue", "aside");

  // Neither a filter nor another tab hides the tool, and an Enter that comes before the answer waits for it.
  await app.fill("Filter tools", "issue");
  await find(`tool_41${Key.ENTER}`);
  await isAt("tool_41");
  await app.click("Config");
  await find(`tracker comment${Key.ENTER}`);
  await isAt("create_issue_comment");
  await find("no such thing");
  await app.sees("Nothing matches", "dialog");
  await app.press(Key.ESCAPE);

  await app.click("Catalog", "nav");
  await app.sees("GitHub", "[aria-label=Featured]");
  await app.click("Browser");
  await expect.poll(() => app.text("article h2")).toBe("Chrome DevTools\nPlaywright");
  expect(await app.has("[aria-label=Featured]")).toBe(false);
  expect(await app.has("article[aria-label='Chrome DevTools'] > span > svg")).toBe(true);
  await app.press(Key.ARROW_DOWN);
  await app.sees("Kubernetes", "main");
  await app.fill("Search the catalog", "stripe");
  await expect.poll(() => app.text("article h2")).toBe("Stripe");
  await app.fill("Search the catalog", "");
  await app.click("GitHub", "[aria-label=Featured]");
  await app.sees("GitHub", "dialog");
});
