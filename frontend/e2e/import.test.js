import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, FAKE_SERVER, fake, test } from "./support/test.js";

test("a pasted snippet fills the form, runs nothing, and stays in step with the JSON view", async ({ box, open }) => {
  const app = await open();
  await app.click("Add server");
  await app.fill(
    "Paste a server",
    `\`\`\`json\n“mine”: { // from a README\n “command”: “touch”, “args”: [“${box.path("ran")}”], },\n\`\`\``,
  );
  await expect.poll(() => app.value("Command")).toBe("touch");
  expect(await app.value("Name")).toBe("mine");

  await app.click("JSON");
  await expect.poll(async () => JSON.parse(await app.value("Entry as JSON")).command).toBe("touch");
  await app.fill("Entry as JSON", '{"command": ');
  await app.sees("ends too early", "dialog");
  await app.fill("Entry as JSON", JSON.stringify(fake("x", { "x-note": 1 })));
  await app.loses("dialog [aria-invalid=true]");
  await app.click("Form");
  expect(await app.value("Arguments")).toBe("-tools\nx");
  await app.click("Add");
  await app.reaches("mine", "connected");
  expect(box.json("global").mcpServers.mine).toEqual(fake("x", { "x-note": 1 }));
  expect(box.text("ran")).toBeUndefined();
});

test("pasted text keeps its meaning: its scope, each server's own key, and a wrapper", async ({ box, open }) => {
  box.trust();
  const app = await open();
  await app.click("Add server");
  await app.fill("Paste a server", JSON.stringify({ first: fake("a"), second: fake("b") }));
  await expect.poll(() => app.value("Name")).toBe("first");
  await app.fill("Environment", "export A='pa$s'");
  await app.click("second");
  await expect.poll(() => app.value("Name")).toBe("second");
  expect(await app.value("Environment")).toBe("");
  await app.click("first");
  await expect.poll(() => app.value("Environment")).toBe("export A='pa$s'");

  await app.fill("Paste a server", "claude mcp add team srv --scope project");
  await expect.poll(() => app.value("Command")).toBe("srv");
  await app.fill("Command", "B=1 srv --flag");
  await app.click("Split it");
  await expect.poll(() => app.value("Arguments")).toBe("--flag");
  expect(await app.value("Environment")).toBe("B=1");

  await app.click("JSON");
  await app.fill("Entry as JSON", JSON.stringify({ mcpServers: { other: fake("x") } }));
  await app.click("Add");
  await app.reaches("team", "connected");
  expect(box.json("project").mcpServers).toEqual({ team: fake("x") });
});

test("a secret is stopped on its way into a project file", async ({ box, open }) => {
  box.trust();
  const app = await open();
  await app.click("Add server");
  await app.click("Project");
  await app.fill("Paste a server", `API_KEY=hunter2-hunter2 ${FAKE_SERVER}`);
  await expect.poll(() => app.value("Command")).toBe(FAKE_SERVER);
  await app.click("Add");
  await app.click("Use a variable");
  await app.sees("Set API_KEY in your shell", "dialog");
  await app.click("Add");
  await expect.poll(() => box.json("project").mcpServers?.fakeserver.env).toEqual({ API_KEY: `\${API_KEY}` });
});

test("an import is previewed, asks what it must, and is one Undo", async ({ box, open }) => {
  box.servers("global", { taken: fake("old"), same: fake("x") });
  const before = box.text("global");
  const source = {
    taken: fake("new"),
    same: fake("x"),
    "my server": fake("a,b", { env: { TOKEN: "hunter2-hunter2" }, envFile: ".env" }),
    asks: fake(`\${env:TOOLS}`),
    old: { type: "sse", url: "https://example.com/sse" },
  };
  box.servers(".cursor/mcp.json", source);
  const app = await open();
  await app.click("Import");
  await app.click("Cursor");
  await app.sees("already there", "[data-item=same]");
  await app.sees("legacy SSE", "[data-item=old]");
  await app.sees("Not carried: envFile", "dialog");
  await app.click("my-server");
  await app.sees('"TOKEN": "••••••"', "dialog");
  await app.click("Rename", "[data-item=taken]");
  await app.fill("Value for TOOLS", "given");
  await app.sees("There is no keychain here", "dialog");
  await app.click("The file");
  await app.click("Import 3 servers");
  for (const name of ["taken-2", "my-server", "asks"]) await app.reaches(name, "connected");
  expect(box.json("global").mcpServers.asks).toEqual(fake("given"));
  expect(box.json(".cursor/mcp.json").mcpServers).toEqual(source);
  await app.click("Undo");
  await expect.poll(() => box.text("global")).toBe(before);
});

test("a project stays in step with other clients, in both directions", async ({ box, open }) => {
  box.trust();
  box.servers("project", { team: fake("old", { description: "Mine" }) });
  box.servers(join(box.workspace, ".mcp.json"), { team: fake("new"), extra: fake("e") });
  box.write(".cursor/keys.env", "A=given");
  box.servers(".cursor/mcp.json", {
    own: { command: FAKE_SERVER, args: ["-reveal", "A"], envFile: "~/.cursor/keys.env" },
  });
  const app = await open();
  await app.click("Problems");
  await app.click("Compare…");
  await app.sees('+    "new"', "[data-item=team]");
  await app.click("Replace", "[data-item=team]");
  await app.click("Import extra");
  await app.click("Update 1 server");
  await expect.poll(() => box.json("project").mcpServers).toEqual({ team: fake("new", { description: "Mine" }) });

  await app.click("Import");
  await app.click("Preview all");
  await app.sees("already there", "[data-item=team]");
  await app.click("Copy its variables");
  await app.sees("new", "[data-item=own]");
  await app.click("Import 2 servers");
  await app.reaches("extra", "connected");
  expect(box.json("global").mcpServers.own.env).toEqual({ A: "given" });
  expect(Object.keys(box.json("project").mcpServers)).toEqual(["team", "extra"]);

  await app.menu("team", "Copy for…");
  await app.sees('"type": "stdio"', "dialog");
  await app.fill("Client", "codex");
  await app.sees("[mcp_servers.team]", "dialog");
  await app.click("Copy");
  await app.sees("Copied team for Codex");
});

test("a catalog entry asks for its values and shows the exact command", async ({ box, open }) => {
  box.script("npx", `exec ${FAKE_SERVER}`);
  const app = await open();
  await app.click("Browse the catalog");
  await app.fill("Search the catalog", "cloudwatch");
  await app.sees("needs uvx");
  await app.fill("Search the catalog", "filesystem");
  await app.click("Add Filesystem");
  await app.sees("Folder", "dialog .field:focus-within");
  await app.click("Add");
  await app.sees("This is required", "dialog");
  await app.click("Show all fields");
  await app.sees("This is required", "dialog");
  await app.fill("Folder", "/srv/My Notes");
  await app.sees('npx -y @modelcontextprotocol/server-filesystem "/srv/My Notes"', "dialog");
  await app.click("Add");
  await app.sees("installed");
  await app.sees("1/1 connected");
});

test("the Registry is synced on request, even off its page, and a failure keeps the list", async ({ box, open }) => {
  const listed = {
    name: "com.example/weather",
    description: "<b>Forecasts</b>",
    remotes: [
      { type: "streamable-http", url: "http://127.0.0.1:9/mcp", headers: [{ name: "Authorization", isSecret: true }] },
    ],
  };
  const registry = createServer().listen(0, "127.0.0.1");
  await once(registry, "listening");
  box.defer(() => registry.close());
  const app = await open();
  /** Starts a sync, leaves the page, and only then lets the Registry answer. */
  async function sync(button, servers) {
    const asked = once(registry, "request");
    await app.click(button);
    const [, response] = await asked;
    await app.click("Problems");
    await app.click("Catalog");
    await app.sees("Reading the Registry");
    await app.click("Problems");
    response.end(JSON.stringify({ servers }));
  }
  await app.click("Preferences");
  await app.fill("Registry URL", `http://127.0.0.1:${registry.address().port}`);
  await expect.poll(() => box.json(".config/patchbay/state.json").registryUrl).toContain("127.0.0.1");
  await app.click("Catalog");
  await app.click("MCP Registry");
  await sync("Sync now", [{ server: listed }]);
  await app.sees("now has 1 server");
  await app.click("Catalog");
  await app.sees("unreviewed");
  await sync("Sync", null);
  await app.sees("not a list of servers");
  await app.click("Catalog");
  await app.sees("<b>Forecasts</b>");

  await app.click("Add weather");
  await app.fill("Authorization", "Bearer $WEATHER");
  await app.click("Add");
  await expect
    .poll(() => box.json("global").mcpServers?.weather.headers)
    .toEqual({ Authorization: `Bearer \${WEATHER}` });
});
