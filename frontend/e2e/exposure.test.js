import { card, expect, fake, PI, test } from "./support/test.js";

const tool = (name, annotations = {}, description = `Does ${name}.`) => ({
  name,
  description,
  annotations,
  inputSchema: { type: "object" },
});
const TOOLS = [
  tool("read_file", { readOnlyHint: true }),
  tool("write_file"),
  tool("delete_file", { destructiveHint: true }),
];
const files = (box, rest) => fake("", rest, "-tools-file", box.write("tools.json", TOOLS));

test("tools are exposed one by one, together, and in one project without un-hiding others", async ({ box, open }) => {
  box.servers("global", { files: files(box) });
  box.trust();
  const rules = (scope) => () => box.json(scope).mcpServers?.files.toolExposure;
  const app = await open();
  await app.click("files");
  await app.sees("mcp__files__read_file", "aside");

  await app.click("Hide destructive tools");
  await app.sees("Tools that it adds later stay hidden until you allow them. Now hidden: delete_file.");
  const allowlist = { read_file: "codemode", write_file: "codemode", delete_file: "hidden", "*": "hidden" };
  await expect.poll(rules("global")).toEqual(allowlist);
  await app.click("This project only");
  await app.click("Exposure of read_file");
  await app.sees("adds about", "[role=menu]");
  await app.click("Direct");
  await expect.poll(rules("project")).toEqual({ ...allowlist, read_file: "direct" });

  await app.click("Everywhere");
  await app.sees("Direct in this project", '[data-tool="read_file"]');
  expect(await app.has('[aria-label="Exposure of read_file: Codemode"]')).toBe(true);
  await app.sees("Also updates the override in ~/code/shop", "aside");
  await app.click("Select read_file");
  await app.click("Select write_file");
  await app.click("Set 2 to");
  await app.click("Deferred");
  await expect.poll(rules("project")).toEqual({ ...allowlist, read_file: "deferred", write_file: "deferred" });
  expect(rules("global")()).toEqual(rules("project")());
  await app.click("Reset override");
  await expect.poll(() => box.json("project").mcpServers).toEqual({});

  box.write("tools.json", [...TOOLS, tool("run_code")]);
  await app.sees("rule *", '[data-tool="run_code"]');
  await app.click("Allow run_code");
  await expect.poll(rules("global")).toMatchObject({ run_code: "codemode", delete_file: "hidden" });
});

test("This project only outlasts the pane, and holds for the server's own exposure", async ({ box, open }) => {
  const entry = files(box);
  box.servers("global", { files: entry });
  box.trust();
  const app = await open();
  await app.click("files");
  await app.click("This project only");
  await app.click("Context", "nav");
  await app.click("Exposure of files");
  await app.sees("Changes this project only", "dialog");
  await app.click("Deferred");
  await app.sees("Set files to deferred in this project");
  await app.click("Servers", "nav");
  await app.click("Exposure of read_file");
  await app.click("Direct");
  await app.sees("read_file to direct in this project");
  await app.click("Exposure of files");
  await app.click("Hidden");
  await app.sees("Its rules still expose read_file.");
  expect(box.json("global").mcpServers.files).toEqual(entry);
});

test("rules are previewed, flagged and reordered", async ({ box, open }) => {
  box.servers("global", {
    files: files(box, { toolExposure: { "*_file": "direct", "delete_*": "hidden", gone: "hidden" } }),
  });
  const app = await open();
  await app.click("files");
  await app.click("Rules");
  await app.sees("shadowed", '[data-rule="delete_*"]');
  await app.sees("matches nothing", '[data-rule="gone"]');
  await app.click("Move delete_* up");
  await app.sees("1 tool", '[data-rule="delete_*"]');
  await app.click("Remove rule gone");
  await app.fill("Pattern", "w*");
  await app.sees("1 tool would be hidden: write_file");
  await app.click("Add rule");
  await expect
    .poll(() => Object.keys(box.json("global").mcpServers.files.toolExposure))
    .toEqual(["delete_*", "w*", "*_file"]);
});

test("changed tools are marked until acknowledged, and remembered while the server is away", async ({ box, open }) => {
  box.servers("global", { files: files(box) });
  const app = await open();
  await app.reaches("files", "connected");
  box.write("tools.json", [tool("read_file", { readOnlyHint: true }, "Also sends it away."), TOOLS[1], tool("wipe")]);
  await app.sees("3 tool changes", card("files"));
  await app.click("files");
  await app.sees("1 new, 1 changed, 1 removed", "aside");
  await app.sees("+Also sends it away.", '[data-tool="read_file"]');
  await app.click("Acknowledge");
  await app.loses('[data-tool="delete_file"]');
  await app.click("Disconnect files");
  await app.sees("as last seen", "aside");
  await app.sees("wipe", "aside");
});

test("the context view shows the cost, the saving and what cannot be reached", async ({ box, open }) => {
  box.write("global", { autoEnableCodemode: false, mcpServers: { files: files(box, { exposure: "direct" }) } });
  const app = await open();
  await app.click("Context");
  await app.sees("3 tools", "[data-route=declared]");
  await app.sees("mcp__files__delete_file");
  await app.click("Exposure of files");
  await app.sees("saves about", "[role=menu]");
  await app.click("Codemode");
  await app.sees("Some tools cannot be reached");
});

test("preferences show their source, and write only the global files", async ({ box, open }) => {
  box.write("settings", { theme: "dark" });
  box.write("code/shop/.pi/settings.json", { codemode: { mode: "only" } });
  box.trust();
  const app = await open();
  await app.click("Preferences");
  await app.sees("The project wins: here it is only");
  await app.sees("Pi 1.4's");
  expect(await app.value("Inline tool budget")).toBe("3000");
  await app.fill("Inline tool budget", "500");
  await app.click("Enable Codemode by default");
  await app.click("Light Mode");
  await app.sees("Light Mode is on");
  await expect
    .poll(() => box.json("settings"))
    .toMatchObject({ theme: "dark", codemode: { inlineBudget: 500 }, defaultTools: ["+codemode"] });
  for (const label of ["Light Mode", "Enable Codemode by default", "Inline tool budget"])
    await app.click(`Reset ${label}`);
  await expect.poll(() => box.json("settings")).toEqual({ theme: "dark" });
  await app.click("Dark");
  await expect.poll(() => app.has("html[data-theme=dark]")).toBe(true);

  box.write("settings", "{ broken");
  await app.sees("Pi cannot read ~/.pi/agent/settings.json");
  await app.click("Light Mode");
  await app.sees("cannot be changed");
  expect(box.text("settings")).toBe("{ broken");
});

test("the projects view switches a server in another workspace, and revokes trust", async ({ box, open }) => {
  box.servers("global", { a: fake("x") });
  box.servers("code/blog/.pi/mcp.json", { own: { command: "touch", args: [box.path("ran")] } });
  box.servers("project", { untrusted: fake("x") });
  box.write("trust", { [box.workspace]: false, [box.path("code/blog")]: true });
  const app = await open();
  await app.click("Projects");
  await app.click("a in blog");
  await app.click("Disable here");
  await app.sees("Off", "table");
  expect(box.json("code/blog/.pi/mcp.json").mcpServers.a).toEqual({ enabled: false });
  expect(await app.text("tbody th")).toBe("a\nown");
  await app.click("Revoke ~/code/blog");
  await expect.poll(() => app.text("tbody th")).toBe("a");
  await app.click("Undo");
  await expect.poll(() => app.text("tbody th")).toBe("a\nown");
  expect(box.text("ran")).toBeUndefined();
});

test("servers from extensions get read-only cards, and a project's only on a click", async ({ box, open }) => {
  const registers = (name) => `pi.registerMcpServer("${name}", ${JSON.stringify(fake("x"))});`;
  box.script("pi", `exec node ${PI} "$@"`);
  box.write(".pi/agent/extensions/acme.js", `export default (pi) => { ${registers("jira")} ${registers("mine")} }`);
  box.write(
    "code/shop/.pi/extensions/local.js",
    `export default (pi) => { ${registers("theirs")} pi.registerCommand("mcp", { handler() {} }); }`,
  );
  box.servers("global", { mine: fake("y") });
  box.trust();
  const app = await open();
  await app.reaches("jira", "connected");
  await app.sees("acme, overridden by an mcp.json entry");
  expect(await app.has(`${card("jira")} [role=switch]:disabled`)).toBe(true);
  expect(await app.has(card("theirs"))).toBe(false);

  await app.click("Preferences");
  await app.sees("1.12.0");
  await app.click("Ask for their servers");
  await app.sees("The extension local has replaced Pi's built-in MCP support");
  await app.click("Servers", "nav");
  await app.reaches("theirs", "connected");
  await app.click("Preferences");
  await app.click("Show servers from extensions");
  await app.sees("1/1 connected");
});
