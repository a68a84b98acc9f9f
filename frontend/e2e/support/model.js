import { once } from "node:events";
import { createServer } from "node:http";
import { PI } from "./sandbox.js";

/**
 * Starts the real Pi with a loopback model that the test speaks for. call(name, args) has the model ask for a tool,
 * and resolves once Pi has sent it the result; finish() ends the conversation.
 */
export async function converse(box) {
  const server = createServer((request) => request.resume()).listen(0, "127.0.0.1");
  await once(server, "listening");
  box.defer(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  const local = { baseUrl, api: "openai-completions", apiKey: "x", models: [{ id: "m" }] };
  box.write(".pi/agent/models.json", { providers: { local } });
  const pi = box.start(process.execPath, [PI, "-p", "hi", "--provider", "local", "--model", "m"]);
  let [, response] = await once(server, "request");
  const reply = (delta, reason) => {
    const chunk = { id: "1", choices: [{ index: 0, delta, finish_reason: reason }] };
    response.writeHead(200, { "Content-Type": "text/event-stream" });
    response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  };
  return {
    async call(name, args = {}) {
      const call = { index: 0, id: crypto.randomUUID(), function: { name, arguments: JSON.stringify(args) } };
      reply({ tool_calls: [call] }, "tool_calls");
      [, response] = await once(server, "request");
    },
    async finish() {
      reply({ content: "ok" }, "stop");
      await once(pi, "exit");
    },
  };
}
