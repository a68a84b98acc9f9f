import { existsSync } from "node:fs";
import { expect, FAKE_SERVER, fake, Key, reference, test, until } from "./support/test.js";

async function openEverything(box, open) {
  box.servers("global", { everything: reference("everything") });
  const app = await open();
  await app.reaches("everything", "connected");
  await app.click("everything");
  return app;
}

async function choose(app, tool, description) {
  await app.fill("Filter tools", tool);
  await app.click(tool, "[role=listbox]");
  await app.sees(description, "[aria-label=Fields]");
}

async function typeJson(app, json) {
  await app.click("JSON");
  await app.run(() => document.querySelector("[aria-label='Arguments as JSON']").focus());
  await app.press(Key.CONTROL, "a");
  await app.type(json);
}

const RESULT = "[aria-label=Result]";

test("tools run from a form or JSON, with images, links, progress, Cancel and history", async ({ box, open }) => {
  const app = await openEverything(box, open);
  await app.click("Run echo");
  await app.click("Run");
  await app.sees("This is required");
  await app.fill("message", "hello");
  await app.click("Run");
  await app.sees("Echo: hello", RESULT);
  await app.fill("message", `start${"x".repeat(100_000)}end`);
  await app.click("Run");
  await app.sees("iB left out", RESULT);
  await app.sees("xend", RESULT);

  await choose(app, "get-tiny-image", "logo");
  await app.click("Run");
  await expect
    .poll(() => app.run(() => document.querySelector("[aria-label=Result] img")?.naturalWidth))
    .toBeGreaterThan(0);
  await choose(app, "get-resource-links", "resource links");
  await app.click("Run");
  await app.click("Read demo://resource/dynamic/text/2");
  await app.sees("Resource 2", RESULT);

  await choose(app, "trigger-long-running-operation", "long running");
  await app.fill("duration", "60");
  await app.fill("steps", "600");
  await app.click("Run");
  await app.sees("of 600", RESULT);
  await app.click("Cancel");
  await app.sees("The outcome is unknown", RESULT);
  await app.click("Repeat echo");
  await app.sees("Echo: hello", RESULT);
});

test("a tool that is not read-only asks first, and big integers and audio come through", async ({ box, open }) => {
  const sound = { content: [{ type: "audio", mimeType: "audio/wav", data: "UklGRg==" }] };
  box.servers("global", { a: fake("act"), b: fake("play", {}, "-reply", `tools/call=${JSON.stringify(sound)}`) });
  const app = await open();
  await app.click("a");
  await app.click("Run act");
  await typeJson(app, '{"id": 9007199254740993}');
  await app.click("Run");
  await app.sees("not marked read-only", RESULT);
  expect(await app.text("[aria-label=Traffic]")).not.toContain("tools/call");
  await app.click("Run it anyway");
  await app.sees("9007199254740993", RESULT);

  await app.click("Server: a");
  await app.click("b");
  await app.sees("The play tool");
  await app.click("Run");
  await app.click("Run it anyway");
  await expect.poll(() => app.has(`${RESULT} audio`)).toBe(true);
});

test("resources are read and watched, and prompts previewed with completion", async ({ box, open }) => {
  const app = await openEverything(box, open);
  await app.click("Prompts");
  await app.click("Team Management");
  await app.click("Engineering");
  await app.sees("Alice", "[aria-label='Suggestions for name']");
  await app.fill("name", "someone\nelse");
  await app.click("Preview");
  await app.sees("promote someone\nelse", RESULT);

  await app.click("Tools");
  await choose(app, "toggle-subscriber-updates", "subscription updates");
  await app.click("Run");
  await app.click("Run it anyway");
  await app.sees("Started", RESULT);

  await app.click("Resources");
  await app.click("Dynamic Text Resource");
  await app.fill("resourceId", "7");
  await app.click("Read");
  await app.sees("Resource 7", RESULT);
  const first = await app.text(`${RESULT} pre`);
  await app.click("Watch for changes");
  await expect.poll(() => app.text(`${RESULT} pre`)).not.toBe(first);
});

test("both kinds of request for input are put to the user, only when allowed", async ({ box, open }) => {
  const app = await openEverything(box, open);
  await app.click("Run echo");
  await choose(app, "get-sum", "sum");
  await app.fill("Filter tools", "trigger-elicitation-request");
  await app.sees("Nothing matches");
  await app.click("Allow requests for input");
  const run = async () => {
    await app.click("Run");
    await app.click("Run it anyway");
  };

  await choose(app, "trigger-elicitation-request", "Trigger a Request");
  await run();
  await app.sees("Do not enter passwords");
  await app.fill("String with email format", "nonsense");
  await app.click("Submit");
  await app.sees("Enter an email address");
  await app.press(Key.ESCAPE);
  await app.sees("Close again to discard");
  expect(await app.value("String with email format")).toBe("nonsense");
  await app.press(Key.ESCAPE);
  await app.sees("cancel", RESULT);
  await run();
  await app.fill("String", "a name");
  await app.click("Submit");
  await app.sees("Name: a name", RESULT);

  await choose(app, "trigger-url-elicitation", "URL");
  await app.fill("url", "https://bücher.example/page");
  await run();
  await app.sees("https://xn--bcher-kva.example/page");
  await app.sees("international letters");
  expect(box.text("opened")).toBeUndefined();
  await app.click("Open in browser");
  await app.sees("accept", RESULT);
  expect(box.text("opened")).toBe("https://xn--bcher-kva.example/page\n");

  await app.fill("errorPath", "true");
  await run();
  await app.click("I'll open it myself");
  await app.click("Done");
  await app.sees("the tool has not run", RESULT);

  await app.fill("errorPath", "false");
  await app.fill("url", "file:///etc/passwd");
  await run();
  await app.sees("not https", RESULT);
});

test("the workbench keeps what was typed, masks passwords, follows the server and recovers its own connection", async ({
  box,
  open,
}) => {
  const properties = {
    password: { type: "string" },
    home: { type: "object", properties: { street: { type: "string" }, zip: { type: "integer" } } },
  };
  const tools = ["login", "other"].map((name) => ({
    name,
    description: `About ${name}`,
    inputSchema: { type: "object", properties },
  }));
  const file = box.write("tools.json", tools);
  box.servers("global", {
    a: { command: "sh", args: ["-c", `echo $$ > ${box.path("pid")}; exec ${FAKE_SERVER} -tools-file ${file}`] },
  });
  const app = await open();
  await app.click("a");
  await app.click("Run login");
  await app.fill("password", "hunter2-hunter2");
  await app.click("Give home");
  await app.fill("home.zip", "1");
  await app.click("Run");
  await app.click("Run it anyway");
  await app.sees("login", "[aria-label=History]");
  expect(await app.text("main")).not.toContain("hunter2");

  await app.fill("home.zip", "2");
  await choose(app, "other", "About other");
  await choose(app, "login", "About login");
  expect(await app.value("home.zip")).toBe("2");
  await app.click("login", "[aria-label=History]");
  await expect.poll(() => app.value("home.zip")).toBe("1");
  box.write("tools.json", [tools[1]]);
  await app.sees("does not offer login now");

  const cardsServer = box.text("pid");
  await app.click("Allow requests for input");
  await choose(app, "other", "About other");
  const second = await until("the second server", () => box.text("pid") !== cardsServer && box.text("pid"));
  await app.click("Run");
  await app.click("Run it anyway");
  await app.sees("ok", RESULT);
  process.kill(Number(second), "SIGKILL");
  await until("its end", () => !existsSync(`/proc/${Number(second)}`));
  await until("a call that gets through", async () => {
    await app.click("Run");
    await app.click("Run it anyway");
    await app.sees(" ms", RESULT);
    return !(await app.text(RESULT)).includes("unknown");
  });
});
