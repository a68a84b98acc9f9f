import { card, expect, fake, Key, test } from "./support/test.js";

const LIST = "section[aria-label=Servers] > *";
const nameOf = (index) => `s${String(index).padStart(3, "0")}`;

async function openCrowded(box, open, others = {}) {
  const entries = Array.from({ length: 200 }, (_, index) => [nameOf(index), fake("x", { enabled: false })]);
  box.servers("global", { ...Object.fromEntries(entries), ...others });
  box.trust();
  const app = await open();
  await app.resize(1280, 820);
  await app.reaches(nameOf(0), "disabled");
  return app;
}

/** Returns the names of the cards at the list's top and bottom edges, as a user sees them. */
const edges = (app) =>
  app.run((selector) => {
    const { top, bottom, left } = document.querySelector(selector).getBoundingClientRect();
    const nameAt = (y) => document.elementFromPoint(left + 100, y)?.closest("[data-card]")?.ariaLabel;
    return { top: nameAt(top + 2), bottom: nameAt(bottom - 2) };
  }, LIST);

const scrollToCard = (app, index) =>
  app.run(
    (selector, index) =>
      document.querySelector(selector).scrollTo(0, index * document.querySelector("[data-card]").offsetHeight),
    LIST,
    index,
  );

const clickName = (app, name) => app.run((selector) => document.querySelector(selector).click(), `${card(name)} .name`);
const focusedCard = (app) => app.run(() => document.activeElement.closest("[data-card]")?.ariaLabel);

test("a long list keeps its place while the side pane opens beside it, covers it and closes", async ({ box, open }) => {
  const app = await openCrowded(box, open);
  // Near the end, the taller cards of a narrow list are scrolled further than the wide list is long.
  await scrollToCard(app, 180);
  await expect.poll(() => edges(app)).toEqual({ top: "s180", bottom: "s192" });

  await clickName(app, "s182");
  await app.sees("s182", "aside");
  await expect.poll(() => edges(app)).toEqual({ top: "s180", bottom: "s189" });
  await app.press(Key.ESCAPE);
  await expect.poll(() => edges(app)).toEqual({ top: "s180", bottom: "s192" });

  await app.resize(760, 520);
  await expect.poll(() => edges(app)).toEqual({ top: "s180", bottom: "s185" });
  await clickName(app, "s182");
  await app.sees("s182", "aside");
  await app.press(Key.ESCAPE);
  await expect.poll(() => edges(app)).toEqual({ top: "s180", bottom: "s185" });
  await expect.poll(() => focusedCard(app)).toBe("s182");
});

test("a card that is opened from afar is brought into view, even while the pane covers the list", async ({
  box,
  open,
}) => {
  const app = await openCrowded(box, open);
  const goTo = async (name) => {
    await app.press(Key.CONTROL, "k");
    await app.fill("Command", name);
    await app.sees(name, "[role=listbox][aria-busy=false] [role=option]");
    await app.press(Key.ENTER);
    await app.sees(name, "aside");
  };
  await goTo("s150");
  await expect.poll(async () => (await edges(app)).bottom).toBe("s150");

  await app.resize(760, 520);
  await goTo("s020");
  await app.press(Key.ESCAPE);
  await expect.poll(async () => (await edges(app)).top).toBe("s020");
  await expect.poll(() => focusedCard(app)).toBe("s020");
});

test("arrows and Tab reach the cards beyond those in view", async ({ box, open }) => {
  const app = await openCrowded(box, open);
  await app.press("/");
  for (let index = 0; index <= 30; index++) {
    await app.press(Key.ARROW_DOWN);
    await expect.poll(() => focusedCard(app)).toBe(nameOf(index));
  }
  expect((await edges(app)).bottom).toBe("s030");
  const visited = new Set();
  while (visited.size < 12) {
    await app.press(Key.TAB);
    const name = await focusedCard(app);
    expect(name).toBeTruthy();
    visited.add(name);
  }
  expect([...visited].at(-1)).toBe("s041");
  await expect.poll(async () => (await edges(app)).bottom).toBe("s041");
});

test("a search made far down the list shows its results from the first", async ({ box, open }) => {
  const app = await openCrowded(box, open);
  await scrollToCard(app, 200);
  await expect.poll(async () => (await edges(app)).bottom).toBe("s199");
  await app.fill("Search servers and tools", "s0");
  await expect.poll(() => edges(app)).toEqual({ top: "s000", bottom: "s012" });
  await scrollToCard(app, 50);
  await app.fill("Search servers and tools", "s01");
  await expect.poll(async () => (await edges(app)).top).toBe("s010");
});

test("the page keys put the focus on a card in view, also after the wheel has left it behind", async ({
  box,
  open,
}) => {
  const app = await openCrowded(box, open);
  const leadsTo = async (key, name, edge) => {
    await app.press(key);
    await expect.poll(() => focusedCard(app)).toBe(name);
    if (edge) await expect.poll(async () => (await edges(app))[edge]).toBe(name);
  };
  await leadsTo(Key.ARROW_DOWN, "s000", "top");
  await leadsTo(Key.PAGE_DOWN, "s011");
  await leadsTo(Key.PAGE_DOWN, "s022", "bottom");
  await leadsTo(Key.END, "s199", "bottom");
  await leadsTo(Key.HOME, "s000", "top");

  await app.pointAt(card("s005"));
  app.xdotool("click", "--repeat", 15, "--delay", 1, 5);
  await expect.poll(() => app.has(card("s000"))).toBe(false);
  await app.press(Key.ARROW_DOWN);
  await expect.poll(() => focusedCard(app)).toMatch(/^s0[0-9]{2}$/);
});

test("the view follows the focused card when a failure moves it", async ({ box, open }) => {
  const app = await openCrowded(box, open, { s199: { command: "no-such-program", enabled: false } });
  await app.press(Key.END);
  await expect.poll(() => focusedCard(app)).toBe("s199");
  await app.run((selector) => document.querySelector(selector).focus(), "[aria-label='Enable s199']");
  await app.press(Key.SPACE);
  await app.reaches("s199", "failed");
  await expect.poll(async () => (await edges(app)).top).toBe("s199");
  await expect.poll(() => focusedCard(app)).toBe("s199");
});

test("under the pointer, a card that comes back takes its own place", async ({ box, open }) => {
  const app = await openCrowded(box, open);
  const firstThree = () =>
    app.run(() => [...document.querySelectorAll("[data-card]")].slice(0, 3).map((card) => card.ariaLabel));
  await app.menu("s001", "Remove");
  await app.sees("Removed s001");
  await app.pointAt(card("s004"));
  await app.press(Key.CONTROL, "z");
  await expect.poll(firstThree).toEqual(["s000", "s001", "s002"]);

  await app.press("/");
  await app.type("s05");
  await expect.poll(firstThree).toEqual(["s050", "s051", "s052"]);
  await app.press(Key.ESCAPE);
  await expect.poll(firstThree).toEqual(["s000", "s001", "s002"]);
});

test("the list's place outlasts a visit to another view", async ({ box, open }) => {
  const app = await openCrowded(box, open);
  await scrollToCard(app, 80);
  await expect.poll(async () => (await edges(app)).top).toBe("s080");
  await app.click("Preferences", "nav");
  await app.loses("[data-card]");
  await app.click("Servers", "nav");
  await expect.poll(async () => (await edges(app)).top).toBe("s080");
});

test("a right click on another card moves the menu there", async ({ box, open }) => {
  const app = await openCrowded(box, open);
  for (const name of ["s005", "s002"]) {
    await app.pointAt(`${card(name)} .name`);
    app.xdotool("click", 3);
    await expect.poll(() => app.has("[role=menu]")).toBe(true);
  }
  const menuTop = () => app.run(() => document.querySelector("[role=menu]")?.getBoundingClientRect().top);
  await expect.poll(menuTop).toBeLessThan(300);
  await app.click("Remove", "[role=menu]");
  await app.sees("Removed s002");
});

test("Delete takes no other server for one that a failure has moved out of view", async ({ box, open }) => {
  const app = await openCrowded(box, open, { s050: { command: "no-such-program", enabled: false } });
  await scrollToCard(app, 45);
  await app.click("Enable s050");
  await app.pointAt("h1");
  await app.sees("1 failed", "footer");
  await app.loses(card("s050"));
  await expect.poll(() => app.run(() => document.activeElement !== document.body)).toBe(true);
  expect(await focusedCard(app)).toBeFalsy();
});

test("with a pane open, the mouse keeps the list's place, and a search starts at the top", async ({ box, open }) => {
  const app = await openCrowded(box, open);
  const top = async () => (await edges(app)).top;
  await clickName(app, "s005");
  await app.sees("s005", "aside");
  await scrollToCard(app, 40);
  await expect.poll(top).toBe("s040");
  await app.click("Preferences", "nav");
  await app.click("Servers", "nav");
  await app.click("Close details");
  await app.loses("aside");
  await expect.poll(top).toBe("s040");

  await clickName(app, "s045");
  await app.press(Key.ESCAPE);
  await expect.poll(() => focusedCard(app)).toBe("s045");
  await app.press("/");
  await app.type("s0");
  await expect.poll(top).toBe("s000");
});
