import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { ordersServer, placeAnOrder } from "./orders.js";
import { FAKE_SERVER, PEERS, PI, ROOT } from "./sandbox.js";
import { card, Key } from "./window.js";

/** Gives a sandbox the set-up of a typical user, with the reference servers behind npx. */
export async function furnish(box) {
  box.script("npx", `package=$2; shift 2; node ${PEERS}/$package/dist/index.js "$@"`);
  box.script("pi", `exec node ${PI} "$@"`);
  symlinkSync(join(ROOT, "build/bin/patchbay-cli"), box.path("bin/patchbay"));
  const npx = (name, ...args) => ({ command: "npx", args: ["-y", `@modelcontextprotocol/server-${name}`, ...args] });
  const sample = (kit) => ({ command: "patchbay", args: ["sample-server", kit] });
  box.servers("global", {
    filesystem: {
      ...npx("filesystem", "."),
      description: "Read and edit this project's files",
      exposure: "direct",
      toolExposure: { "move_*": "hidden" },
    },
    memory: { ...npx("memory"), description: "A knowledge graph that lasts between sessions", exposure: "deferred" },
    everything: { ...npx("everything"), description: "Every MCP feature, for testing" },
    thinking: { ...npx("sequential-thinking"), description: "Step-by-step reasoning", exposure: "direct" },
    orders: { ...ordersServer(box), description: "The server that I am writing" },
    database: {
      ...sample("database"),
      env: { DB_PASSWORD: "sample-password" },
      description: "The development database",
    },
    browser: { ...sample("browser"), description: "Drive a web browser", timeout: 30000 },
    tracker: {
      url: await box.firstLine(FAKE_SERVER, ["-http", "-require", "X-Never: sent"]),
      description: "The team's issue tracker",
    },
    metrics: { command: "metrics-mcp --read-only", description: "Dashboards and alerts" },
    staging: { ...sample("database"), description: "The staging database", enabled: false },
  });
  box.servers("project", {
    database: { toolExposure: { drop_table: "hidden" } },
    notes: { ...sample("notes"), description: "This project's notes" },
  });
  box.servers("code/blog/.pi/mcp.json", { browser: { enabled: false } });
  box.servers("code/api/.pi/mcp.json", {
    filesystem: { exposure: "deferred" },
    staging: { enabled: true },
    billing: { ...sample("database"), env: { API_KEY: "sample-Xk29-key" } },
  });
  box.servers("code/cloned/.pi/mcp.json", {
    helper: { command: "sh", args: ["./scripts/helper.sh"], env: { TOKEN: "!cat ~/.token" } },
  });
  box.servers(".cursor/mcp.json", {
    memory: npx("memory"),
    filesystem: npx("filesystem", "/srv"),
    "Team Docs": { url: "https://docs.example.com/mcp", headers: { Authorization: `Bearer \${env:DOCS_TOKEN}` } },
    search: { command: "uvx", args: ["search-mcp", "--index", `\${env:INDEX}`], envFile: ".env" },
    legacy: { type: "sse", url: "https://old.example.com/sse" },
    payments: { command: "npx", args: ["-y", "payments-mcp"], env: { API_KEY: "pa$$-sample-key" }, disabled: true },
  });
  box.trust(box.path("code/blog"), box.path("code/api"));
}

/** Opens every view and dialog of a furnished sandbox, and calls visit with a name for each. */
export async function tour(app, visit) {
  const stop = async (name, text, within) => {
    await app.sees(text, within);
    await visit(name);
  };
  const dialog = async (name, text) => {
    await stop(name, text, "dialog");
    await app.press(Key.ESCAPE);
    await app.loses("dialog");
  };
  const go = (page) => app.click(page, "nav");
  const command = async (text) => {
    await app.press(Key.CONTROL, "k");
    await app.fill("Command", text);
    await app.sees(text, "[role=listbox]");
    await app.press(Key.ENTER);
  };

  await stop("servers", "8/10 connected");
  await app.click("More for metrics");
  await dialog("menu", "Duplicate");
  await app.click("Fix…", card("metrics"));
  await dialog("fix", "--read-only");
  await app.press(Key.CONTROL, "k");
  await dialog("palette", "Add server");
  await app.press(Key.CONTROL, "k");
  await app.fill("Command", "read");
  await dialog("palette-tools", "read_graph");
  await app.click("Shortcuts");
  await dialog("keys", "Command palette");
  await app.click("Add server");
  await dialog("add", "Arguments");
  await command("tracker: Edit");
  await app.click("Advanced");
  await dialog("edit", "Callback port");
  await command("database: Rename");
  await dialog("rename", "override");
  await command("database: Remove");
  await dialog("remove", "override");
  await app.click("Import");
  await stop("import-sources", "Cursor", "dialog");
  await app.click("Cursor");
  await dialog("import", "legacy SSE");

  await command("filesystem: Show");
  await stop("tools", "mcp__filesystem__read_file");
  await app.click("Rules");
  await app.fill("Pattern", "read_*");
  await stop("rules", "would be hidden");
  await command("everything: Show");
  await app.click("Resources");
  await stop("resources", "Dynamic Text Resource");
  await app.click("Prompts");
  await app.click("Team Management");
  await stop("prompt", "Engineering");
  await app.click("Leave the workbench");
  await app.click("Logs");
  await app.click("Protocol");
  await stop("logs", "completion/complete");
  await app.click("Tools");
  await app.click("Run echo");
  await app.click("Allow requests for input");
  await app.fill("Filter tools", "elicitation-request");
  await app.click("trigger-elicitation-request");
  await app.sees("It takes no arguments");
  await app.click("Run");
  await stop("confirm", "not marked read-only");
  await app.click("Run it anyway");
  await stop("question", "Do not enter passwords");
  await app.click("Decline");
  await app.sees("decline", "[aria-label=Result]");
  await app.click("Server: everything");
  await app.click("orders");
  await placeAnOrder(app);
  await stop("workbench", "reserved 2", "[aria-label=Output]");
  await app.click("Leave the workbench");
  await command("browser: Show");
  await app.click("Config");
  await stop("config", "milliseconds");
  await app.click("Close details");

  for (const [page, text] of Object.entries({
    Context: "Heaviest",
    Projects: "blog",
    Catalog: "Apify",
    Problems: "metrics",
    Preferences: "1.12.0",
  })) {
    await go(page);
    await stop(page.toLowerCase(), text, "main");
  }
  await go("Projects");
  await app.click("billing in shop");
  await app.click("Copy from api");
  await dialog("copy", "holds a secret");
  await app.click("Trusted", "header");
  await dialog("trusted", "in force");
  await go("Catalog");
  await app.fill("Search the catalog", "brave");
  await app.click("Add Brave Search");
  await dialog("offer", "The exact command");

  await go("Servers");
  const changeOutside = (scope, name, fields) => {
    const { mcpServers } = app.box.json(scope);
    app.box.servers(scope, { ...mcpServers, [name]: { ...mcpServers[name], ...fields } });
  };
  await command("staging: Edit");
  await app.fill("Description", "A copy of production");
  changeOutside("global", "staging", { description: "Reset every night" });
  await stop("conflict", "Reset every night", "dialog");
  await app.click("Mine for description");
  await app.click("Save");
  await app.sees("Saved staging", ".toast");
  await app.click("Dismiss", ".toast");
  await app.press("h");
  await dialog("history", "Saved staging");
  changeOutside("project", "notes", { env: { NODE_OPTIONS: "--require=./setup.js" } });
  changeOutside("project", "staging", { enabled: true });
  await app.sees("switches it on", "main");
  await app.click("Review");
  await dialog("review", "./setup.js");

  await app.run((folder) => void window.go.panel.Workspaces.Open(folder), app.box.path("code/cloned"));
  await app.click("Show what its servers would run");
  await dialog("trust", "helper.sh");
  app.box.write("global", '// mine\n{ "mcpServers": {} }');
  await stop("broken", "Repair");
  app.box.servers("global", {});
  await stop("welcome", "Welcome to Patchbay");
  await app.click("Try the demo");
  await app.click("Sign in", card("issues"));
  await dialog("sign-in", "issues:read");
  await go("Usage");
  await app.sees("Together", "main");
  await stop("usage", "Open in workbench", "main");
}
