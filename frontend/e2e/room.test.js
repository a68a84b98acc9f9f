import { startKeyring } from "./support/keyring.js";
import { card, expect, fake, Key, test } from "./support/test.js";

const NAME = "atlassian-confluence-enterprise-production";

/** Returns the text of whatever is cut, or would have to be scrolled to, in and below some elements. */
const cutIn = (app, selector) =>
  app.run((selector) => {
    const isCut = ({ clientWidth, scrollWidth }) => clientWidth > 1 && scrollWidth > clientWidth;
    const all = [...document.querySelectorAll(`${selector}, ${selector} *`)];
    return all.filter(isCut).map((element) => element.textContent);
  }, selector);

test("names, rules and menus are whole where there is room for them", async ({ box, open }) => {
  const toolExposure = { "search_confluence_pages_by_space_*": "hidden" };
  box.servers("global", { a: fake("x"), [NAME]: fake("y", { toolExposure }), b: fake("z") });
  box.trust();
  const app = await open();
  await app.resize(760, 520);
  await app.reaches(NAME, "connected");

  await app.pointAt(card("b"));
  app.xdotool("click", 3);
  await app.sees("Remove", "[role=menu]");
  const isMenuWhole = () =>
    app.run(() => {
      const panel = document.querySelector("[role=menu]").parentElement;
      const { top, bottom } = panel.getBoundingClientRect();
      return top >= 0 && bottom <= innerHeight && panel.scrollHeight <= panel.clientHeight;
    });
  await expect.poll(isMenuWhole).toBe(true);
  expect(await cutIn(app, "[role=menu]")).toEqual([]);
  await app.press(Key.ESCAPE);

  await app.click(NAME);
  await app.click("Rules");
  await app.sees("matches nothing", "[data-rule]");
  expect(await cutIn(app, "[data-rule]")).toEqual([]);
  await app.click("Projects");
  await app.sees(NAME, "tbody");
  expect(await cutIn(app, "tbody th")).toEqual([]);
  await app.click("Context");
  await app.sees(NAME, "[data-server]");
  expect(await cutIn(app, "[data-server] > :first-child")).toEqual([]);
});

test("a crowded card shows whole tags, and lists those that find no room", async ({ box, open }) => {
  const entry = fake("x", { env: { API_KEY: "fake_Plain_123456" }, toolExposure: { "gone_*": "hidden" } });
  await startKeyring(box);
  box.servers("global", { [NAME]: entry });
  box.servers("project", { [NAME]: { exposure: "deferred" } });
  box.trust();
  const app = await open();
  await app.reaches(NAME, "connected");
  await app.click(NAME);
  await app.sees(NAME, "aside");
  await app.resize(1000, 600);
  const more = `${card(NAME)} [aria-label^="+"]`;
  await expect.poll(() => app.has(more)).toBe(true);
  expect(await cutIn(app, `${card(NAME)} .kind > :not([data-subject])`)).toEqual([]);
  await app.run((selector) => document.querySelector(selector).click(), more);
  await app.sees("user + project override", "[role=menu]");
  await app.run(() => document.querySelector("[role=menu] button").click());
  await app.sees("to your keychain", ".toast");
});
