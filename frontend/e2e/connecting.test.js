import { card, expect, FAKE_SERVER, fake, test, until } from "./support/test.js";

test("a server that needs the workspace's files is cured by trust, and follows the proxy setting", async ({
  box,
  open,
}) => {
  box.write("code/shop/tool.sh", `exec ${FAKE_SERVER} -reveal HTTPS_PROXY`);
  box.servers("global", { tool: { command: "sh", args: ["./tool.sh"] } });
  const app = await open();
  await app.sees('It cannot reach "./tool.sh" until this workspace is trusted', card("tool"));
  await app.click("Trust…", card("tool"));
  await app.click("Trust");
  await app.reaches("tool", "connected");

  box.write("settings", JSON.stringify({ httpProxy: "http://127.0.0.1:1" }));
  await app.sees("HTTPS_PROXY=http://127.0.0.1:1", card("tool"));
});

test("a test shows its own output and no stale result, and the menu offers a sign-in", async ({ box, open }) => {
  const complaint = Array.from({ length: 30 }, (_, line) => `step ${line + 1} of the set-up`).join("\n");
  const url = await box.firstLine(FAKE_SERVER, ["-http"]);
  box.servers("global", { broken: fake("x", { enabled: false }, "-exit", "3", "-stderr", complaint), open: { url } });
  box.trust();
  const app = await open();
  await app.menu("broken", "Edit");
  await app.click("Test connection");
  await app.sees("exited with code 3", "dialog");
  expect(await app.text("[aria-label='What the server printed']")).toContain(complaint);
  const [started, gate] = [box.path("started"), box.path("gate")];
  await app.fill("Arguments", ["-pid-file", started, "-wait-for", gate].join("\n"));
  await app.click("Test connection");
  await until("the test to start", () => box.text(started));
  await app.fill("Command", "no-such-program");
  box.write(gate, "");
  await app.sees("Test connection", "dialog");
  expect(await app.text("dialog")).not.toContain("Connected in");
  await app.click("Save");

  await app.reaches("open", "connected");
  await app.menu("open", "Sign in");
  await app.sees("open needs no sign-in, and offers none.");
  await app.loses("dialog");
});
