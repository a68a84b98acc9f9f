import { once } from "node:events";
import { createServer } from "node:http";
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
  await app.click("Import 3 servers");
  for (const name of ["taken-2", "my-server", "asks"]) await app.reaches(name, "connected");
  expect(box.json("global").mcpServers.asks).toEqual(fake("given"));
  expect(box.json(".cursor/mcp.json").mcpServers).toEqual(source);
  await app.click("Undo");
  await expect.poll(() => box.text("global")).toBe(before);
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
  await app.fill("Folder", "/srv/My Notes");
  await app.sees('npx -y @modelcontextprotocol/server-filesystem "/srv/My Notes"', "dialog");
  await app.click("Add");
  await app.sees("installed");
  await app.sees("1/1 connected");
});

test("the Registry is synced on request, and a failure keeps the list", async ({ box, open }) => {
  let status = 200;
  const listed = {
    name: "com.example/weather",
    description: "<b>Forecasts</b>",
    remotes: [{ type: "streamable-http", url: "https://example.com/mcp" }],
  };
  const registry = createServer((_, response) =>
    response.writeHead(status).end(JSON.stringify({ servers: [{ server: listed }] })),
  ).listen(0, "127.0.0.1");
  await once(registry, "listening");
  box.defer(() => registry.close());
  const app = await open();
  await app.click("Preferences");
  await app.fill("Registry URL", `http://127.0.0.1:${registry.address().port}`);
  await expect.poll(() => box.json(".config/patchbay/state.json").registryUrl).toContain("127.0.0.1");
  await app.click("Catalog");
  await app.click("MCP Registry");
  await app.click("Sync now");
  await app.sees("<b>Forecasts</b>");
  await app.sees("unreviewed");
  status = 503;
  await app.click("Sync");
  await app.sees("503");
  await app.sees("<b>Forecasts</b>");
});
