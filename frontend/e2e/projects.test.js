import { card, expect, fake, Key, test, until } from "./support/test.js";

const KEY = "ghp_aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY3zA5";
const BLOG = "code/blog/.pi/mcp.json";

test("the projects view shows what differs, and changes and copies servers", async ({ box, open }) => {
  box.servers("global", { alpha: fake("x", { exposure: "direct" }), beta: fake("x") });
  box.servers("project", { beta: { toolExposure: { x: "hidden" } }, keyed: fake("x", { env: { API_KEY: KEY } }) });
  box.servers(BLOG, { notes: fake("y"), half: { command: 1 } });
  box.trust(box.path("code/blog"));
  const app = await open();
  await app.resize(760, 520);
  await app.click("Projects", "nav");
  const says = (label) => until(label, () => app.has(`td [aria-label="${label}"]`));
  const focused = () => app.run(() => document.activeElement.ariaLabel);
  for (const label of ["alpha in shop: same", "beta in shop: 1 rule", "half in blog: Invalid"]) await says(label);
  await app.click("Differing 4");
  await expect.poll(() => app.text("tbody th")).toBe("beta\nkeyed\nnotes\nhalf");
  await app.click("All 5");

  await app.fill("Search servers", "a");
  await app.press(Key.ARROW_DOWN);
  await app.press(Key.ARROW_RIGHT);
  await expect.poll(focused).toBe("alpha in blog: same");
  await app.press(Key.ENTER);
  await app.click("Disable here");
  await says("alpha in blog: Off");
  expect(box.json(BLOG).mcpServers.alpha).toEqual({ enabled: false });
  await expect.poll(focused).toBe("alpha in blog: Off");
  await app.press(Key.ENTER);
  await app.click("Reset to your setting");
  await says("alpha in blog: same");
  await app.fill("Search servers", "");

  const before = box.text(BLOG);
  await app.click("keyed in blog: not here");
  await app.click("Copy from shop");
  await app.sees("holds a secret in API_KEY", "dialog");
  expect(box.text(BLOG)).toBe(before);
  await app.click("Use variables");
  await app.sees("Set API_KEY in your shell", ".toast");
  expect(box.json(BLOG).mcpServers.keyed.env).toEqual({ API_KEY: `\${API_KEY}` });
  await app.click("Undo");
  await says("keyed in blog: not here");
  expect(box.text(BLOG)).toBe(before);

  await app.click("notes in shop: not here");
  await app.click("Copy from blog");
  await app.sees("Copied notes from blog to shop.", ".toast");
  expect(await box.pi("mcp", "list")).toContain("notes");
  await app.click("Servers", "nav");
  await app.reaches("notes", "connected");
  await app.sees("project", card("notes"));
});

test("the trust dialog marks the decision in force", async ({ box, open }) => {
  box.write("trust", { [box.home]: true });
  const app = await open();
  async function ask() {
    await app.loses("dialog");
    await app.press(Key.CONTROL, "k");
    await app.fill("Command", "Decide on trust");
    await app.press(Key.ENTER);
  }
  await ask();
  await app.sees("Trusted, by the decision saved for ~.", "dialog");
  expect(await app.has("dialog [aria-current=true]")).toBe(false);
  for (const answer of ["Do not trust for this window only", "Trust parent folder"]) {
    await app.click(answer);
    await ask();
    await app.sees(answer, "dialog [aria-current=true]");
    await app.sees("in force", "dialog [aria-current=true]");
  }
});
