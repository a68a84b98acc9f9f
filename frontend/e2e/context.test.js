import { expect, fake, test, until } from "./support/test.js";

test("the total, each saving and each tool's cost follow the settings", async ({ box, open }) => {
  box.servers("global", {
    small: fake("x,y,z", { exposure: "direct" }),
    missing: { command: "none", exposure: "direct" },
  });
  box.write("settings", { extensions: ["-builtin:tool-search"] });
  box.write("code/shop/.pi/extensions/own.js", "export default () => {}");
  box.trust();
  const app = await open();
  const numberIn = async (selector, pattern) => Number((await app.text(selector)).match(pattern)[1].replace(",", ""));
  const total = () => numberIn("[data-total]", /About ([\d,]+)/);
  await app.reaches("small", "connected");
  await app.click("Context");
  await app.sees("have not connected: missing.");
  await app.sees("this project's extensions");
  const before = await total();
  await app.click("Exposure of small");
  await app.sees("adds about", "[role=menu]");
  const promised = await numberIn("[role=menu]", /adds about (\d+)/);
  await app.click("Codemode");
  await app.sees("codemode", "[data-part=codemode]");
  expect(promised).toBeGreaterThan(400);
  expect(await total()).toBe(before + promised);

  await app.click("small");
  await app.sees("tokens", "[data-tool=x]");
  const cost = () => numberIn("[data-tool=x]", /~(\d+) tokens/);
  const withNote = await cost();
  box.write("settings", { extensions: ["-builtin:codemode"] });
  await until("the tool to lose codemode's note", async () => (await cost()) < withNote);

  const lightMode = '[data-setting="Light Mode (MCP off)"]';
  await app.click("Preferences");
  await app.sees("Light Mode", lightMode);
  expect(await app.text(lightMode)).not.toMatch(/Default|Global|Reset/);
  await app.click("Light Mode");
  await app.sees("Global", lightMode);
  await app.click("Light Mode");
  await expect.poll(() => app.text(lightMode)).not.toContain("Global");
  expect(box.json("settings")).toEqual({ extensions: ["-builtin:codemode"] });
});
