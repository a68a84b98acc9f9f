import { card, expect, fake, Key, reference, test } from "./support/test.js";

test("the reference servers connect, and pi mcp add makes a card appear", async ({ box, open }) => {
  box.servers("global", { everything: reference("everything"), memory: reference("memory"), broken: { args: 7 } });
  const app = await open();
  await app.reaches("everything", "connected");
  await app.reaches("memory", "connected");
  await app.sees("14 tools", card("everything"));
  await app.sees('needs a "command" or a "url"', card("broken"));

  const { command, args } = fake("alpha,beta");
  await box.pi("mcp", "add", "from-pi", "--", command, ...args);
  await app.reaches("from-pi", "connected");
  await app.sees("3/4 connected · 1 failed · 25 tools", "footer");

  await app.click("everything");
  await app.sees("Echoes back the input", "aside");
  await app.click("Logs");
  await app.sees("Starting default (STDIO) server", "aside");
});

test("search and the state filter narrow the cards", async ({ box, open }) => {
  box.servers("global", {
    a: fake("find_invoice"),
    b: fake("other", { description: "Weather reports" }),
    c: fake("x", { enabled: false }),
  });
  const app = await open();
  await app.sees("2/2 connected");
  const shown = async () => Object.keys(await app.states());
  await app.press("/");
  await app.type("weather");
  await expect.poll(shown).toEqual(["b"]);
  await app.fill("Search servers and tools", "INVOICE");
  await expect.poll(shown).toEqual(["a"]);
  await app.fill("Search servers and tools", "nothing-like-this");
  await app.click("Clear search and filter");
  await app.click("All states");
  await app.click("Disabled (1)");
  await expect.poll(shown).toEqual(["c"]);
});

test("a crash shows its cause at once, and the server comes back", async ({ box, open }) => {
  box.servers("global", { a: fake("x", {}, "-pid-file", box.path("pid")) });
  const app = await open();
  await app.reaches("a", "connected");
  process.kill(Number(box.text("pid")), "SIGKILL");
  await app.sees("ended by a signal: killed", card("a"));
  await app.reaches("a", "connected");

  await app.click("Disconnect a");
  await app.reaches("a", "disconnected");
  await expect.poll(() => box.text(`/proc/${Number(box.text("pid"))}/stat`)).toBeUndefined();
  await app.click("Reconnect a");
  await app.reaches("a", "connected");
});

test("a broken file keeps its last good servers and refuses edits", async ({ box, open }) => {
  box.servers("global", { a: fake("x") });
  const app = await open();
  await app.reaches("a", "connected");
  box.write("global", '{"mcpServers":{"a":');
  await app.sees("line 1, column 20", "[role=alert]");
  await app.sees("last good, not loaded by Pi", card("a"));

  await app.click("Add server");
  await app.fill("Name", "b");
  await app.fill("Command", "node");
  await app.click("Add");
  await app.sees("line 1, column 20", "dialog");
  expect(await app.value("Name")).toBe("b");
  expect(box.text("global")).toBe('{"mcpServers":{"a":');

  box.servers("global", { a: fake("x") });
  await app.click("Add");
  await expect.poll(() => Object.keys(box.json("global").mcpServers)).toEqual(["a", "b"]);
});

test("each card action is written, and Undo gives back the bytes", async ({ box, open }) => {
  const original = `\ufeff{\r\n\t"mcpServers": {\r\n\t\t"a": ${JSON.stringify(fake("x"))}\r\n\t}\r\n}`;
  box.write("global", original);
  const saved = () => JSON.parse(box.text("global").slice(1)).mcpServers;
  const app = await open();

  await app.click("Enable a");
  await app.reaches("a", "disabled");
  await app.sees("/reload");
  await app.click("Exposure of a");
  await app.click("Direct");
  await expect.poll(() => saved().a).toMatchObject({ enabled: false, exposure: "direct" });
  await app.menu("a", "Duplicate");
  await app.menu("a-copy", "Rename");
  await app.fill("Name", "b");
  await app.click("Rename");
  await app.reaches("b", "disabled");
  await app.menu("a", "Remove");
  await expect.poll(() => Object.keys(saved())).toEqual(["b"]);

  await app.click("Undo");
  for (const undone of ["Removed a", "Renamed a-copy", "Duplicated a", "Set a to direct"]) {
    await app.sees(`Undone: ${undone}`);
    await app.press(Key.CONTROL, "z");
  }
  await expect.poll(() => box.text("global")).toBe(original);
});

test("removing a server shows the overrides that go with it", async ({ box, open }) => {
  box.servers("global", { a: fake("x") });
  box.servers("project", { a: { enabled: false } });
  box.trust();
  const app = await open();
  await app.sees("user + project override", card("a"));
  await app.menu("a", "Remove");
  await app.sees("~/code/shop/.pi/mcp.json", "dialog");
  await app.click("Remove");
  await expect.poll(() => box.json("project")).toEqual({ mcpServers: {} });
  await app.click("Undo");
  await app.reaches("a", "disabled");
});

test("text from a server stays text", async ({ box, open }) => {
  const description = "<img src=x onerror=alert(1)> \u001b[31m \u202eevil";
  const tools = box.write("tools.json", [{ name: "t", description, inputSchema: { type: "object" } }]);
  box.servers("global", { a: fake("", { description }, "-tools-file", tools) });
  const app = await open();
  await app.click("a");
  await app.sees("<img src=x onerror=alert(1)> \\u001b[31m \\u202eevil", "[role=tabpanel]");
  expect(await app.has("main img")).toBe(false);
  const ranInline = await app.run(() => {
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    return window.ran ?? false;
  });
  expect(ranInline).toBe(false);
});

test("the welcome leads to the demo, which leaves the user's files alone", async ({ box, open }) => {
  const app = await open();
  await app.click("Try the demo");
  await app.reaches("notes", "connected");
  await app.reaches("issues", "needs-auth");
  await app.click("Fix…", card("handbook"));
  await app.click("Use Pi's type", "footer");
  await app.reaches("handbook", "connected");
  await app.sees("Undo", ".toast");
  await app.click("Leave demo");
  await app.sees("Welcome to Patchbay");
  expect(await app.has(".toast")).toBe(false);
  expect(box.text("global")).toBeUndefined();

  await app.click("Open mcp.json");
  await app.click("Open main mcp.json");
  await expect.poll(() => box.text("opened")).toContain(box.path("global"));
  expect(box.json("global")).toEqual({ mcpServers: {} });
});
