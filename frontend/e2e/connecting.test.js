import { card, expect, FAKE_SERVER, fake, test } from "./support/test.js";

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

test("a failed test shows what the program printed, and the menu offers a sign-in", async ({ box, open }) => {
  const complaint = Array.from({ length: 30 }, (_, line) => `step ${line + 1} of the set-up`).join("\n");
  const url = await box.firstLine(FAKE_SERVER, ["-http"]);
  box.servers("global", { broken: fake("x", { enabled: false }, "-exit", "3", "-stderr", complaint), open: { url } });
  box.trust();
  const app = await open();
  await app.menu("broken", "Edit");
  await app.click("Test connection");
  await app.sees("exited with code 3", "dialog");
  expect(await app.text("[aria-label='What the server printed']")).toContain(complaint);
  await app.click("Cancel");

  await app.reaches("open", "connected");
  await app.menu("open", "Sign in");
  await app.sees("open needs no sign-in, and offers none.");
  await app.loses("dialog");
});
