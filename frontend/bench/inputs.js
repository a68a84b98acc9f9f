import { FAKE_SERVER } from "../e2e/support/sandbox.js";

export const SMALL = 5;
export const LARGE = 100;

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const serverName = (index) => `server-${String(index).padStart(3, "0")}`;

/** Entries for stdio servers, each with a description and a secret of its own. */
export function stdioServers(count, tools) {
  const entry = (index) => ({
    command: FAKE_SERVER,
    args: ["-count", String(tools), `tenant-${index}`],
    env: { API_TOKEN: `not-a-real-token-${index}-0123456789` },
    description: `Issues and releases of team ${index}`,
  });
  return Object.fromEntries(times(count, (index) => [serverName(index), entry(index)]));
}

/** Starts HTTP servers and returns their entries. */
export async function httpServers(box, count, tools) {
  const urls = await Promise.all(times(count, () => box.firstLine(FAKE_SERVER, ["-http", "-count", String(tools)])));
  return Object.fromEntries(urls.map((url, index) => [serverName(index), { url }]));
}

/** A ~/.claude.json of at least a size, most of it the prompt history of many projects, with the servers last. */
export function claudeJson(megabytes, mcpServers) {
  const prompt = (index) => ({
    display: `Fix the "checkout" test ${index}; it fails with {code: 500}\n\tat cart.js:${index} — see the paste`,
    pastedContents: {
      1: { id: 1, type: "text", content: 'if (cart["items"].length > 0) {\n  pay(cart);\n}\n'.repeat(index % 20) },
    },
  });
  const project = { allowedTools: [], history: times(100, prompt), mcpServers: {}, hasTrustDialogAccepted: true };
  const count = Math.ceil((megabytes * 1e6) / JSON.stringify({ projects: { project } }, null, 2).length) + 1;
  return {
    numStartups: 900,
    projects: Object.fromEntries(times(count, (index) => [`/home/user/code/${index}`, project])),
    mcpServers,
  };
}

const TOPICS = [
  "weather",
  "postgres",
  "calendar",
  "invoices",
  "search",
  "browser",
  "tickets",
  "maps",
  "email",
  "storage",
  "metrics",
];

/** One entry of the MCP Registry's API. */
export function registryItem(index) {
  const topic = TOPICS[index % TOPICS.length];
  const other = TOPICS[index % 7];
  const pack = {
    registryType: "npm",
    identifier: `@maker${index}/${topic}-mcp`,
    version: "1.0.0",
    transport: { type: "stdio" },
    environmentVariables: [
      { name: "API_KEY", description: "The key of your account", isRequired: true, isSecret: true },
    ],
  };
  const description =
    `Lets an agent read and change ${topic} data, and join it with ${other} records, ` +
    `through the API of maker ${index}.`;
  return { server: { name: `io.github.maker${index}/${topic}`, description, packages: [pack] } };
}
