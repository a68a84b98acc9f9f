// The body of the made-up servers in registry.mjs, which defines tools. It needs no package, so it installs at once.
require("node:readline")
  .createInterface(process.stdin)
  .on("close", () => process.exit())
  .on("line", (line) => {
    const { id, method, params } = JSON.parse(line);
    const results = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "small", version: "0.0.0" },
      },
      "tools/list": { tools: tools.map((tool) => ({ inputSchema: { type: "object" }, ...tool })) },
    };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
  });
