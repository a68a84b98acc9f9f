import { execFileSync } from "node:child_process";
import { startKeyring } from "./support/keyring.js";
import { card, expect, FAKE_SERVER, Key, test, until } from "./support/test.js";

/** A server that names its tool after the key that it was given. */
const showing = (key) => ({ command: FAKE_SERVER, args: ["-reveal", "API_KEY"], env: { API_KEY: key } });
const toolsInPi = async (box) => JSON.parse(await box.pi("mcp", "list", "--json")).servers.map(({ tools }) => tools[0]);

async function typeServer(app, name, key) {
  await app.press(Key.CONTROL, "n");
  await app.fill("Name", name);
  await app.fill("Command", FAKE_SERVER);
  await app.fill("Arguments", "-reveal\nAPI_KEY");
  await app.fill("Environment", `API_KEY=${key}`);
}

test("a typed key goes to the keychain, is replaced once for two servers, and comes back", async ({ box, open }) => {
  const secret = await startKeyring(box);
  const stored = () => JSON.parse(secret("list", "--json")).map(({ name }) => name);
  const app = await open();
  await typeServer(app, "shop", "fake_First_123456");
  await app.sees("goes to your keychain", "dialog");
  await app.sees("over SSH", "dialog");
  await app.click("Add");
  await app.reaches("shop", "connected");
  expect(box.text("global")).not.toContain("fake_First");
  await app.menu("shop", "Duplicate");
  await app.reaches("shop-copy", "connected");

  await app.menu("shop", "Edit");
  await app.sees("in your keychain as SHOP_API_KEY, also for shop-copy", "dialog");
  await app.click("Replace…");
  await app.fill("New value", "fake_Second_123456");
  await app.click("Store it");
  await app.sees("fake_Second_123456", card("shop-copy"));
  expect(await toolsInPi(box)).toEqual(["API_KEY=fake_Second_123456", "API_KEY=fake_Second_123456"]);
  await app.fill("Name", "store");
  await app.click("Move back to the file");
  await app.click("Save");
  await expect.poll(() => box.json("global").mcpServers.store).toEqual(showing("fake_Second_123456"));
  expect(stored()).toEqual(["SHOP_API_KEY"]);

  await app.click("Preferences", "nav");
  await app.sees("Read by shop-copy", "main");
  expect(await app.text()).not.toContain("fake_Second");
  await app.click("Servers", "nav");
  await app.menu("shop-copy", "Remove");
  await app.click("Also delete SHOP_API_KEY from your keychain; no other known server reads it");
  await app.click("Remove", "footer");
  await app.sees("Removed shop-copy");
  expect(stored()).toEqual([]);
  await app.click("Undo");
  await app.reaches("shop-copy", "connected");
  expect(secret("get", "SHOP_API_KEY")).toBe("fake_Second_123456");
});

test("removing several servers offers only the keys that no other reads, and one Undo gives all back", async ({
  box,
  open,
}) => {
  const secret = await startKeyring(box);
  const stored = () => JSON.parse(secret("list", "--json")).map(({ name }) => name);
  const app = await open();
  for (const name of ["one", "two"]) {
    await typeServer(app, name, `fake_${name}_123456`);
    await app.sees("goes to your keychain", "dialog");
    await app.click("Add");
    await app.reaches(name, "connected");
    await app.menu(name, "Duplicate");
    await app.reaches(`${name}-copy`, "connected");
  }
  const before = box.text("global");

  for (const name of ["one", "one-copy", "two"]) {
    await app.run((selector) => document.querySelector(selector).click(), `[aria-label="Select ${name}"]`);
  }
  await app.click("Remove", "[role=toolbar]");
  await app.click("Also delete ONE_API_KEY from your keychain; no other known server reads it");
  await app.click("Remove", "footer");
  await expect.poll(stored).toEqual(["TWO_API_KEY"]);
  expect(await toolsInPi(box)).toEqual(["API_KEY=fake_two_123456"]);

  await app.click("Undo");
  await app.reaches("one", "connected");
  expect(box.text("global")).toBe(before);
  expect(secret("get", "ONE_API_KEY")).toBe("fake_one_123456");
});

test("keys move from a card, from Problems and from an import, and Undo restores the file", async ({ box, open }) => {
  const secret = await startKeyring(box);
  box.servers("global", { one: showing("fake_One_123456"), two: showing("fake_Two_123456") });
  box.servers(".cursor/mcp.json", { three: { ...showing("fake_Three_123456"), args: ["-reveal=API_KEY"] } });
  const original = box.text("global");
  const app = await open();
  await app.click("Move to keychain", card("one"));
  await app.sees("Moved API_KEY of one to your keychain");
  expect(box.text("global")).not.toContain("fake_One");
  await app.click("Undo");
  await expect.poll(() => box.text("global")).toBe(original);
  await expect.poll(() => secret("list", "--json")).toBe("[]");

  await app.click("Problems", "nav");
  await app.click("Move all to the keychain");
  await app.sees("No problems", "main");
  await app.click("Servers", "nav");
  await app.click("Import");
  await app.click("Cursor");
  await app.sees("keychain", "dialog");
  await app.click("Import 1 server");
  await app.reaches("three", "connected");
  expect(box.text("global")).not.toContain("fake_");
  expect(await toolsInPi(box)).toEqual(["One", "Two", "Three"].map((word) => `API_KEY=fake_${word}_123456`));

  secret("remove", "ONE_API_KEY", "--force");
  await app.menu("one", "Reconnect");
  await app.sees("Your keychain has no key named ONE_API_KEY", card("one"));
  await app.click("Edit", card("one"));
  await app.click("Enter it…");
  await app.fill("New value", "fake_Again_123456");
  await app.click("Store it");
  await app.reaches("one", "connected");
});

test("with no keychain the form says so, and saves nothing until the user chooses", async ({ box, open }) => {
  const app = await open();
  await typeServer(app, "shop", "fake_First_123456");
  await app.sees("There is no keychain here", "dialog");
  await app.click("Add");
  await app.sees("Use a variable", "dialog");
  expect(box.text("global")).toBeUndefined();
  await app.click("Keep it in the file");
  await app.reaches("shop", "connected");
  expect(box.json("global").mcpServers.shop).toEqual(showing("fake_First_123456"));
});

test("a file that git shares prefers a variable, and says what would not work for others", async ({ box, open }) => {
  await startKeyring(box);
  execFileSync("git", ["init", "--quiet"], { cwd: box.workspace, env: box.env });
  box.trust();
  box.servers("global", { mine: { command: FAKE_SERVER } });
  const app = await open();
  await app.reaches("mine", "connected");
  // Git is asked in the background, and a menu shows what was known when it opened.
  await until("the menu's caution", async () => {
    await app.click("More for mine");
    await app.sees("this project only", "[role=menu]");
    const shown = await app.text("[role=menu]");
    await app.press(Key.ESCAPE);
    await app.loses("dialog");
    return shown.includes("teammate");
  });

  await typeServer(app, "shop", "fake_First_123456");
  await app.click("Project");
  await app.fill("Working directory", box.workspace);
  await app.sees("a path that exists only on this machine", "dialog");
  await app.fill("Working directory", "");
  await app.click("Add");
  await app.sees("often committed", "dialog");
  await app.click("Keychain");
  await app.sees("each teammate's machine", "dialog");
  expect(box.text("project")).toBeUndefined();
  await app.click("Add");
  await app.reaches("shop", "connected");
  await app.click("Problems", "nav");
  await app.sees("team-keychain", "main");
});
