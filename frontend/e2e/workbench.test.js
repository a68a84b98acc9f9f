import { readFileSync } from "node:fs";
import { inspector } from "./support/inspector.js";
import { ordersServer, placeAnOrder } from "./support/orders.js";
import { expect, Key, test, until } from "./support/test.js";

const RESULT = "[aria-label=Result]";
const OUTPUT = "[aria-label=Output]";
const TRAFFIC = "[aria-label=Traffic]";
const FIELDS = "[aria-label=Fields]";
const CHANGES = "[data-changes]";
const HELD = "[data-held]";

async function openOrders(box, open, [width, height] = [1280, 800]) {
  box.servers("global", { orders: ordersServer(box) });
  const app = await open();
  await app.resize(width, height);
  await app.reaches("orders", "connected");
  await app.run(() => {
    window.refused = [];
    addEventListener("securitypolicyviolation", (event) => window.refused.push(event.violatedDirective));
  });
  await app.press("w");
  await app.sees("Reserves stock", FIELDS);
  return app;
}

const focusIsOn = (app, selector) => until(`the focus on ${selector}`, () => app.has(`${selector}:focus`));
const restartAndRun = (app) => app.press(Key.CONTROL, Key.SHIFT, "r");

/** The fault or hint under a field. */
async function noteAt(app, label) {
  const note = (field) => document.getElementById(field.getAttribute("aria-describedby"))?.textContent;
  return app.run(note, await app.field(label));
}

async function argumentsAsJson(app) {
  await app.click("JSON");
  const json = await until("the JSON", async () => JSON.parse(await app.text("[aria-label='Arguments as JSON']")));
  await app.click("Form");
  return json;
}

test("nested arguments get real fields, and a call shows its result, output and traffic", async ({ box, open }) => {
  const app = await openOrders(box, open, [1440, 900]);
  const faults = [];
  const inspect = await inspector(app, faults);
  await app.click("Run");
  await expect.poll(() => noteAt(app, "customer.email")).toBe("This is required.");
  await app.sees("Give at least 1 item.", FIELDS);
  await focusIsOn(app, "[aria-label='customer.email']");

  await app.type("ada@example.com");
  await app.fill("customer.password", "hunter2-hunter2");
  for (const sku of ["plate", "mug"]) {
    await app.click("Add an item to items");
    await focusIsOn(app, "[aria-label$='.sku']");
    await app.type(sku);
  }
  await app.click("Remove items[0]");
  await app.fill("items[0].quantity", "1.5");
  await expect.poll(() => noteAt(app, "items[0].quantity")).toBe("Enter a whole number.");
  await app.fill("Shape of payment", "1");
  await app.fill("payment.days", "120");
  await expect.poll(() => noteAt(app, "payment.days")).toBe("The most is 90.");
  await inspect("faults");
  await app.click("Send it as it is");
  await app.click("Run it anyway");
  await app.sees("tool error", RESULT);

  await app.fill("discount", "half");
  await app.click("JSON");
  await app.sees("Enter a number", "[data-arguments]");
  await app.click("Form");
  expect(await app.value("discount")).toBe("half");
  await app.fill("discount", ".5");
  await app.fill("items[0].quantity", "2");
  await app.fill("payment.days", "30");
  await app.click("Empty or null for note");
  await app.click('Send empty text: ""');
  await app.click("Empty or null for coupon");
  await app.click("Send null");
  await expect
    .poll(() => argumentsAsJson(app))
    .toEqual({
      customer: { email: "ada@example.com", password: "hunter2-hunter2" },
      items: [{ sku: "mug", quantity: 2 }],
      payment: { method: "invoice", days: 30 },
      discount: 0.5,
      note: "",
      coupon: null,
    });
  await app.click("Run");
  await app.click("Run it anyway");
  await app.sees('"discount": 0.5', RESULT);
  await app.sees("It fits the tool's output schema", RESULT);
  await app.sees("reserved 2 of mug", OUTPUT);
  expect(await app.text(OUTPUT)).not.toContain("listening");
  await app.run(() => document.querySelector("[aria-label=Messages] button").click());
  await app.sees('"method": "tools/call"', TRAFFIC);
  expect(await app.text(TRAFFIC)).not.toContain("initialize");
  expect(await app.text("main")).not.toContain("hunter2");
  await inspect("result");
  await app.click("All");
  await app.sees("orders is listening", OUTPUT);

  const coloursIn = (selector) =>
    new Set([...document.querySelectorAll(selector)].map((token) => getComputedStyle(token).color)).size;
  expect(await app.run(coloursIn, `${RESULT} .cm-line span`)).toBeGreaterThanOrEqual(5);
  await app.run((selector) => document.querySelector(selector).focus(), `${RESULT} .cm-content`);
  await app.press(Key.CONTROL, Key.ALT, "[");
  await until("the fold", () => app.has(`${RESULT} .cm-foldPlaceholder`));
  expect(await app.text(RESULT)).not.toContain("ord_1042");
  await app.click("Raw");
  await app.sees('"structuredContent"', RESULT);
  await app.click("Schema");
  await app.sees('"inputSchema"', "[data-arguments]");
  await app.theme("dark");
  await inspect("raw and schema");
  expect(await app.run(() => window.refused)).toEqual([]);
  expect(faults).toEqual([]);
});

test("by keys alone, in the smallest window, a server is changed, broken, restarted and rerun", async ({
  box,
  open,
}) => {
  const app = await openOrders(box, open, [760, 520]);
  const faults = [];
  const inspect = await inspector(app, faults);
  await app.press("/");
  await focusIsOn(app, "[type=search]");
  await app.type("gree");
  await app.press(Key.ENTER);
  await focusIsOn(app, "[role=listbox]");
  await app.press(Key.ENTER);
  await focusIsOn(app, "[aria-label=name]");
  await app.type("Ada");
  await app.press(Key.CONTROL, Key.ENTER);
  await app.sees("Hello, Ada", RESULT);
  expect(await app.has(CHANGES)).toBe(false);
  await app.press(Key.CONTROL, Key.ENTER);
  await app.sees("The same as at", CHANGES);

  box.write("draft.cjs", "module.exports = { greeting: 'Howdy', hasTitle: true };");
  await restartAndRun(app);
  await app.sees("Howdy, Ada", RESULT);
  expect([await app.value("title"), await app.value("name")]).toEqual(["", "Ada"]);
  await app.run((selector) => document.querySelector(selector).click(), `${CHANGES} button`);
  await app.sees("-Hello, Ada", CHANGES);
  await app.sees("+Howdy, Ada", CHANGES);
  await inspect("rerun");

  box.write("draft.cjs", "module.exports = { greeting: greting };");
  await restartAndRun(app);
  await app.sees("exited with code 1", RESULT);
  await app.sees("exited with code 1", OUTPUT);
  await app.run(() => document.querySelector("[aria-label='Output lines']").scrollTo(0, 0));
  await app.sees("draft.cjs:1", OUTPUT);
  await inspect("broken");
  box.write("draft.cjs", "module.exports = { greeting: 'Hi' };");
  await restartAndRun(app);
  await app.sees("+Hi, Ada", CHANGES);
  await app.sees("-Howdy, Ada", CHANGES);

  box.write("draft.cjs", "module.exports = { greeting: 'Hi', nameKey: 'who' };");
  await restartAndRun(app);
  await app.sees("not run", RESULT);
  await app.sees("who: This is required.", RESULT);
  await app.sees("name is not in the schema", "[data-strays]");
  await inspect("renamed");
  await app.click("Drop it");
  await app.loses("[data-strays]");
  await app.fill("who", "Bo");
  await app.press(Key.CONTROL, Key.ENTER);
  await app.sees('"arguments":{"who":"Bo"}', "[aria-label=Messages]");

  const split = "[aria-label='Resize the output and traffic']";
  const heightOfOutput = () => app.run((selector) => document.querySelector(selector).clientHeight, OUTPUT);
  const before = await heightOfOutput();
  await app.run((selector) => document.querySelector(selector).focus(), split);
  await app.press(Key.ARROW_UP);
  await expect.poll(heightOfOutput).toBeGreaterThan(before);
  const chosen = await heightOfOutput();

  await app.run(() => document.querySelector("[aria-label='Resize the list']").focus());
  await app.press(Key.END);
  await inspect("with the widest list");

  await app.fill("Filter tools", "");
  await app.click("create_order");
  await placeAnOrder(app);
  await restartAndRun(app);
  await app.click("Do not ask about it again until Patchbay closes");
  await inspect("confirm");
  await app.click("Run it anyway");
  await app.sees("ord_1042", RESULT);
  await app.click("Leave the workbench");
  await app.press("w");
  await focusIsOn(app, "[aria-label='customer.email']");
  await restartAndRun(app);
  await app.sees("ord_1042", RESULT);
  await app.click("drop_orders");
  await app.click("Run");
  await app.sees("is marked destructive", RESULT);
  await app.press(Key.ENTER);
  await app.sees("The outcome is unknown", RESULT);
  await app.click("create_order");
  await app.click("Ask again");
  await app.click("Run");
  await app.sees("not marked read-only", RESULT);
  await app.press(Key.ESCAPE);
  await app.sees("ord_1042", RESULT);
  await app.press(Key.ESCAPE);
  await app.loses(RESULT);
  await until("the focus on the card", () => app.has("[data-card]:focus-within"));
  expect(faults).toEqual([]);

  await app.click("orders");
  await app.click("Logs");
  const overflow = () => app.run(() => document.querySelector("[role=log]").scrollWidth - innerWidth);
  await app.sees("orders is listening", "[role=log]");
  expect(await overflow()).toBeLessThan(0);
  await app.click("Wrap lines");
  await expect.poll(overflow).toBeGreaterThan(0);
  await expect.poll(() => box.json(".config/patchbay/state.json").unwrapsLog).toBe(true);
  await app.driver.navigate().refresh();
  await app.click("orders");
  await app.click("Logs");
  await app.sees("orders is listening", "[role=log]");
  expect(await app.has("[aria-label='Wrap lines'][aria-pressed=false]")).toBe(true);
  await app.press("w");
  await app.sees("Output", OUTPUT);
  await expect.poll(heightOfOutput).toBe(chosen);
});

test("what calls opened is released, links are read where they were made, and images save", async ({ box, open }) => {
  const app = await openOrders(box, open);
  expect(await app.has(HELD)).toBe(false);
  await app.click("take_screenshot");
  await app.click("Run");
  await app.sees("Held", HELD);
  await app.click("Save as result.png");
  const dialog = await until("the save dialog", () =>
    app.xdotool("search", "--onlyvisible", "--name", "Save the").trim(),
  );
  app.xdotool("windowfocus", "--sync", dialog, "key", "Return");
  await app.sees("Saved", ".toast");
  const shown = await app.run(() => document.querySelector("[data-part=image] img").src);
  expect(`data:image/png;base64,${readFileSync(box.path("result.png"), "base64")}`).toBe(shown);
  await app.resize(1280, 800);

  expect(box.text("browser.lock")).toBeDefined();
  await app.click("Release");
  await app.loses(HELD);
  await until("the lock to go", () => !box.text("browser.lock"));
  await app.click("Run");
  await until("the lock", () => box.text("browser.lock"));
  await app.click("Servers", "nav");
  await until("the lock to go", () => !box.text("browser.lock"));
  await app.reaches("orders", "connected");

  await app.click("Workbench", "nav");
  await app.click("Allow requests for input");
  await app.click("make_report");
  await app.click("Resources");
  await app.sees("Archive", "[role=listbox]");
  expect(await app.text("[role=listbox]")).not.toContain("Today's report");
  await app.click("Run");
  await app.sees("Today's report", "[role=listbox]");
  await app.click("Read orders://reports/today.csv");
  await app.sees("sku,sold\nmug,2", RESULT);

  await app.click("make_report", "[aria-label=History]");
  await app.click("Read orders://archive");
  await app.sees("resources/read", TRAFFIC);
  await app.click("Cancel");
  await app.sees("cancelled", RESULT);
  await app.click("Archive");
  await app.sees("Reading Archive", RESULT);
  await app.sees("Cancel", "[data-run]");
  await until("the request to be sent", async () => !(await app.text(TRAFFIC)).includes("cancelled"));
  await app.press(Key.ESCAPE);
  await app.sees("cancelled", RESULT);
});
