import { expect, FAKE_SERVER, fake, Key, test } from "./support/test.js";

test("a server is validated, tested and added, and the real Pi connects to it", async ({ box, open }) => {
  const app = await open();
  await app.press(Key.CONTROL, "n");
  await app.fill("Name", "my server");
  await app.sees("only letters, digits", "dialog");
  await app.fill("Name", "mine");
  await app.fill("Command", "no-such-program");
  await app.fill("Environment", "oops");
  await app.sees("Line 1 must look like KEY=value", "dialog");
  await app.fill("Environment", "MODE=fast");
  await app.click("Test connection");
  await app.sees('"no-such-program" was not found', "dialog");
  await app.fill("Command", FAKE_SERVER);
  await app.fill("Arguments", "-tools\none,two");
  await app.click("Test connection");
  await app.sees("with 2 tools", "dialog");
  expect(box.text("global")).toBeUndefined();

  await app.click("Add");
  await app.reaches("mine", "connected");
  expect(box.json("global").mcpServers.mine).toEqual(fake("one,two", { env: { MODE: "fast" } }));
  expect(JSON.parse(await box.pi("mcp", "list", "--json")).servers).toMatchObject([
    { name: "mine", state: "connected" },
  ]);
});

test("an HTTP server is added with a bearer variable", async ({ box, open }) => {
  const url = await box.firstLine(FAKE_SERVER, ["-http", "-tools", "x"]);
  box.env.WEB_TOKEN = "a-token-from-the-shell";
  const app = await open();
  await app.click("Add server");
  await app.fill("Name", "web");
  await app.click("HTTP");
  await app.fill("URL", url);
  await app.fill("Bearer token env var", "WEB_TOKEN");
  await app.click("Add");
  await app.reaches("web", "connected");
  expect(box.json("global").mcpServers.web).toEqual({ url, headers: { Authorization: `Bearer \${WEB_TOKEN}` } });
});

test("an edit keeps masked secrets and outside changes, and shows a conflict", async ({ box, open }) => {
  const env = { API_KEY: "hunter2-hunter2" };
  box.servers("global", { a: fake("x", { env }) });
  const app = await open();
  await app.menu("a", "Edit");
  expect(await app.value("Environment")).toMatch(/^API_KEY=•+\[1\]$/);
  box.servers("global", { a: fake("changed", { env }) });
  await app.fill("Description", "Mine");
  await app.click("Save");
  await expect.poll(() => box.json("global").mcpServers.a).toEqual(fake("changed", { env, description: "Mine" }));

  await app.menu("a", "Edit");
  await app.click("Reveal secrets");
  await expect.poll(() => app.value("Environment")).toBe("API_KEY=hunter2-hunter2");
  await app.fill("Description", "Mine again");
  await app.fill("Arguments", "-tools\nmine");
  const rotated = { API_KEY: "rotated-rotated", REGION: "eu" };
  box.servers("global", { a: fake("theirs", { env: rotated, description: "Their words" }) });
  await app.click("Save");
  await app.sees("Their words", "[aria-label=Conflicts]");
  await app.click("Mine for description");
  await app.click("JSON");
  await app.click("Save");
  await app.sees("Choose one to save", "[aria-label=args]");
  await app.click("Theirs for args");
  await app.click("Save");
  const merged = fake("theirs", { env: rotated, description: "Mine again" });
  await expect.poll(() => box.json("global").mcpServers.a).toEqual(merged);

  await app.menu("a", "Edit");
  await app.fill("Environment", "REGION=us\noops");
  await app.click("JSON");
  await app.sees("Environment, in the form: Line 2", "dialog");
  await app.fill("Entry as JSON", (await app.value("Entry as JSON")).replace('"us"', '"asia"'));
  await app.click("Form");
  await expect.poll(() => app.value("Environment")).toBe("REGION=asia\noops");
  await app.fill("Environment", `${await app.value("Environment")}\nAPI_KEY=••••••[1]`);
  await app.click("HTTP");
  await app.click("Reveal secrets");
  await app.sees("Mask secrets", "dialog");
  await app.click("stdio");
  expect(await app.value("Environment")).toBe("REGION=asia\nAPI_KEY=hunter2-hunter2\noops");
  expect(await app.value("Command")).toBe(FAKE_SERVER);

  await app.fill("Environment", "");
  box.servers("global", {});
  await app.click("Save");
  await app.click("Add it again");
  await expect.poll(() => box.json("global").mcpServers.a).toEqual(fake("theirs", { description: "Mine again" }));
});

test("a paste, a split, a typo in the JSON and a trust question all keep what was typed", async ({ box, open }) => {
  box.servers("project", {});
  const app = await open();
  await app.click("Cancel");
  await app.click("Add server");
  await app.fill("Name", "mine");
  await app.fill("Exposure", "hidden");
  await app.fill("Paste a server", "API_KEY=<YOUR_KEY> some-program");
  await app.sees("Replace <YOUR_KEY>", "dialog");
  await app.fill("Environment", "");
  await app.fill("Command", `MODE=fast ${FAKE_SERVER} -tools x`);
  await app.click("Split it");
  await expect.poll(() => app.value("Command")).toBe(FAKE_SERVER);

  await app.click("JSON");
  const json = await app.value("Entry as JSON");
  await app.fill("Entry as JSON", json.replace(",", ""));
  await app.sees("A comma seems to be missing", "dialog");
  expect(await app.has("[aria-label=View] input:disabled")).toBe(true);
  await app.fill("Entry as JSON", json);
  await app.press(Key.ESCAPE);
  await app.sees("Close again to discard", "dialog");

  await app.click("Project");
  await app.click("Trust…");
  await app.click("Trust");
  await app.loses("[data-answer]");
  await app.click("Add");
  await app.reaches("mine", "connected");
  expect(box.json("project").mcpServers.mine).toEqual(fake("x", { env: { MODE: "fast" }, exposure: "hidden" }));
});

test("after a change of workspace, a form saves nothing there and a waiting call is dropped", async ({ box, open }) => {
  const blog = "code/blog/.pi/mcp.json";
  for (const file of ["project", blog]) box.servers(file, { a: fake("act") });
  box.trust(box.path("code/blog"));
  const before = box.text(blog);
  const app = await open();
  const switchTo = (folder) => app.run((folder) => void window.go.panel.Workspaces.Open(folder), folder);
  await app.menu("a", "Edit");
  await app.fill("Description", "For the shop");
  await switchTo(box.path("code/blog"));
  await app.sees("no longer the open workspace", "dialog");
  await app.click("Save");
  await switchTo(box.workspace);
  await app.loses("dialog [role=alert]");
  await app.click("Save");
  await app.sees("For the shop", "[data-card]");
  expect(box.text(blog)).toBe(before);

  await app.click("a");
  await app.click("Run act");
  await app.click("Run");
  await app.sees("Run it anyway", "main");
  await switchTo(box.path("code/blog"));
  await app.sees("blog", "header");
  await expect.poll(() => app.text("main")).not.toContain("Run it anyway");
});
