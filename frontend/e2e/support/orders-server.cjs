// A server such as someone might be writing, on the MCP project's own SDK. It keeps its files in the folder given.
const { existsSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const { createRequire } = require("node:module");
const { join } = require("node:path");

const peer = createRequire(join(__dirname, "../../../tests/peers/package.json"));
const { McpServer } = peer("@modelcontextprotocol/sdk/server/mcp.js");
const { StdioServerTransport } = peer("@modelcontextprotocol/sdk/server/stdio.js");
const { z } = peer("zod");

const folder = process.argv[2];
const server = new McpServer({ name: "orders", version: "0.1.0" });
const readOnly = { readOnlyHint: true };
const said = (text) => ({ content: [{ type: "text", text }] });

// The part that a test rewrites between restarts.
const draft = existsSync(join(folder, "draft.cjs")) ? require(join(folder, "draft.cjs")) : { greeting: "Hello" };
const nameKey = draft.nameKey ?? "name";

const payment = z.discriminatedUnion("method", [
  z.object({ method: z.literal("card"), last4: z.string().length(4) }),
  z.object({ method: z.literal("invoice"), days: z.number().int().max(90) }),
]);

server.registerTool(
  "create_order",
  {
    description: "Reserves stock and places an order for a customer.",
    inputSchema: {
      customer: z.object({ email: z.string().email(), password: z.string().optional() }),
      items: z.array(z.object({ sku: z.string(), quantity: z.number().int().min(1).default(1) })).min(1),
      payment: payment.optional(),
      discount: z.number().min(0).max(1).optional().describe("A share of the total."),
      note: z.string().optional(),
      coupon: z.string().nullable().optional(),
    },
    outputSchema: { id: z.string(), total: z.number(), paid: z.boolean(), order: z.object({}).passthrough() },
  },
  (order) => {
    console.error(`order for ${order.customer.email}`);
    for (const { sku, quantity } of order.items) console.error(`  reserved ${quantity} of ${sku}`);
    const placed = { id: "ord_1042", total: 59.8, paid: false, order };
    return { ...said(JSON.stringify(placed)), structuredContent: placed };
  },
);

server.registerTool(
  "greet",
  {
    description: "Greets someone.",
    inputSchema: { ...(draft.hasTitle && { title: z.string().optional() }), [nameKey]: z.string() },
    annotations: readOnly,
  },
  (given) => said(`${draft.greeting}, ${given[nameKey]}`),
);

// As with a browser's profile, only one process at a time can have it, and it is kept until that process ends.
server.registerTool("take_screenshot", { description: "Photographs the shop front.", annotations: readOnly }, () => {
  const lock = join(folder, "browser.lock");
  if (existsSync(lock) && readFileSync(lock, "utf8") !== String(process.pid)) throw new Error("Browser is in use");
  writeFileSync(lock, String(process.pid));
  process.once("exit", () => rmSync(lock, { force: true }));
  const data = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==";
  return { content: [{ type: "image", mimeType: "image/png", data }] };
});

server.registerTool("make_report", { description: "Writes the day's report.", annotations: readOnly }, () => {
  const uri = "orders://reports/today.csv";
  const blob = Buffer.from("sku,sold\nmug,2\n").toString("base64");
  server.registerResource("Today's report", uri, {}, () => ({ contents: [{ uri, mimeType: "text/csv", blob }] }));
  const link = (name, uri) => ({ type: "resource_link", name, uri });
  return { content: [link("Today's report", uri), link("Archive", "orders://archive")] };
});

server.registerTool("drop_orders", { description: "Deletes them all.", annotations: { destructiveHint: true } }, () => {
  console.error(new Error("The database is not there"));
  process.exit(1);
});

server.registerResource("Archive", "orders://archive", {}, () => new Promise(() => undefined));

process.on("SIGTERM", () => process.exit());
console.error("orders is listening");
server.connect(new StdioServerTransport());
