import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { Key, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { ROOT } from "./sandbox.js";

export { Key };

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 20_000);

/** Calls check until it gives something, and fails with its last complaint if it never does. */
export async function until(what, check) {
  let reason = "";
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(25)) {
    try {
      const result = await check();
      if (result) return result;
    } catch (error) {
      reason = `: ${error.name} ${error.message}`;
    }
  }
  throw new Error(`Gave up waiting for ${what}${reason}`);
}

// Runs in the page. Finds what a user would: the control with a name, in the topmost dialog if one is open.
function findByName(name, within, selector) {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const nameOf = (element) => (element.ariaLabel ?? element.labels?.[0]?.textContent ?? element.textContent).trim();
  const controls = [...(within ? top.querySelector(within) : top).querySelectorAll(selector)].filter(
    (element) => !element.disabled && element.getClientRects().length,
  );
  const byHeading = (element) =>
    [...element.querySelectorAll(":scope > *, :scope > * > :first-child")].some(
      (child) => child.textContent.trim() === name,
    );
  const found =
    controls.findLast((element) => nameOf(element) === name) ??
    controls.find(byHeading) ??
    controls.find(
      (element) => nameOf(element).startsWith(name) && !/^ ?[a-z]/i.test(nameOf(element).slice(name.length)),
    );
  if (!found) throw new Error(`there is only: ${controls.map(nameOf).join(" | ")}`);
  found.scrollIntoView({ block: "nearest" });
  return found;
}

// Runs in the page. The driver clicks a point, and the layout may shift first;
// such a click is swallowed, to be tried again.
function aimAt(control) {
  window.aim?.stop.abort();
  const stop = new AbortController();
  const landed = new Promise((resolve) => {
    const judge = (event) => {
      const hit = [control, ...(control.labels ?? [])].some((element) => element.contains(event.target));
      if (!hit) {
        event.preventDefault();
        event.stopImmediatePropagation();
      }
      stop.abort();
      resolve(hit);
    };
    addEventListener("click", judge, { capture: true, signal: stop.signal });
  });
  window.aim = { stop, landed };
}

function hasLanded(done) {
  const NO_CLICK_MS = 2000;
  Promise.race([window.aim.landed, new Promise((resolve) => setTimeout(resolve, NO_CLICK_MS, false))]).then(done);
}

/** The production window, driven through WebKitWebDriver. */
export class Window {
  static async open(
    box,
    { args = [box.workspace], binary = join(ROOT, "build/bin/patchbay"), ready = ".app", isBrowser = false } = {},
  ) {
    await box.desktop();
    const port = await findFreePort("127.0.0.1");
    // A browser allows automation by itself; Patchbay needs the shim.
    const env = isBrowser ? box.env : { ...box.env, LD_PRELOAD: join(ROOT, "build/tools/automation.so") };
    box.start("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], { env, stdio: "ignore" });
    const address = `http://127.0.0.1:${port}`;
    await until("the driver", () => fetch(`${address}/status`));
    const driver = WebDriver.createSession(new Executor(new HttpClient(address)), {
      "webkitgtk:browserOptions": { binary, args },
    });
    const window = new Window(driver, box);
    await driver.getSession();
    await until("the page", () => window.has(ready));
    return window;
  }

  constructor(driver, box) {
    this.driver = driver;
    this.box = box;
  }

  run(script, ...args) {
    return this.driver.executeScript(script, ...args);
  }

  has(selector) {
    return this.run((selector) => document.querySelector(selector) !== null, selector);
  }

  text(selector = "body") {
    return this.run(
      (selector) => [...document.querySelectorAll(selector)].map((element) => element.innerText).join("\n"),
      selector,
    );
  }

  async sees(text, selector = "body") {
    await until(`"${text}" in ${selector}`, async () => {
      const shown = await this.text(selector);
      if (!shown.includes(text)) throw new Error(`it shows: ${shown}`);
      return true;
    });
  }

  async loses(selector) {
    await until(`${selector} to go`, async () => !(await this.has(selector)));
  }

  /** Each card's state, by name. */
  states() {
    return this.run(() =>
      Object.fromEntries(
        [...document.querySelectorAll("[data-card]")].map((card) => [card.ariaLabel, card.dataset.state]),
      ),
    );
  }

  async reaches(name, state) {
    await until(`${name} to be ${state}`, async () => {
      const states = await this.states();
      if (states[name] !== state) throw new Error(`${JSON.stringify(states)} ${await this.text(card(name))}`);
      return true;
    });
  }

  async click(name, within) {
    await until(`the control "${name}"`, async () => {
      const control = await this.run(
        findByName,
        name,
        within,
        "button, a, input[type=radio], input[type=checkbox], [role=option]",
      );
      await this.run(aimAt, control);
      await control.click();
      return this.driver.executeAsyncScript(hasLanded);
    });
  }

  field(label, within) {
    return until(`the field "${label}"`, () =>
      this.run(findByName, label, within, "input:not([type=radio]), textarea, select"),
    );
  }

  async value(label) {
    return this.run((field) => field.value, await this.field(label));
  }

  /** Replaces a field's text in one go, or picks an option by its value. */
  async fill(label, text, within) {
    await this.run(
      (field, text) => {
        field.focus();
        field.value = text;
        for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
      },
      await this.field(label, within),
      text,
    );
  }

  /** Presses keys together. */
  async press(...keys) {
    const actions = this.driver.actions();
    for (const key of keys) actions.keyDown(key);
    for (const key of keys.toReversed()) actions.keyUp(key);
    await actions.perform();
  }

  async type(text) {
    await this.driver.actions().sendKeys(text).perform();
  }

  async menu(name, item) {
    await this.click(`More for ${name}`);
    await this.click(item, "[role=menu]");
  }

  /** Sends real input through the sandbox's X display, for what WebDriver cannot do. */
  xdotool(...args) {
    return execFileSync("xdotool", args.map(String), { env: this.box.env, encoding: "utf8" });
  }

  /** Moves the real pointer to the middle of an element. The window must be at the corner, as resize leaves it. */
  async pointAt(selector) {
    const centre = await until(selector, () =>
      this.run((selector) => {
        const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
        return [Math.round(x + width / 2), Math.round(y + height / 2)];
      }, selector),
    );
    this.xdotool("mousemove", ...centre);
  }

  async resize(width, height) {
    const [id] = this.xdotool("search", "--onlyvisible", "--name", "Patchbay").split("\n");
    this.xdotool("mousemove", 1599, 999, "windowmove", id, 0, 0, "windowsize", id, width, height, "windowfocus", id);
    await until("the new size", () => this.run((width) => innerWidth === width, width));
  }

  async theme(theme) {
    await this.run((theme) => document.documentElement.setAttribute("data-theme", theme), theme);
  }

  async screenshot(path) {
    await this.driver.executeAsyncScript((done) => requestAnimationFrame(() => requestAnimationFrame(() => done())));
    mkdirSync(dirname(path), { recursive: true });
    // WebKit takes the picture at its next paint, and a still page has none.
    const repainting = await this.run(() =>
      setInterval(() => document.body.animate({ outlineColor: ["#0000", "#0001"], outlineStyle: "solid" }, 30), 50),
    );
    writeFileSync(path, await this.driver.takeScreenshot(), "base64");
    await this.run((timer) => clearInterval(timer), repainting);
  }
}

/** The selector of a card. */
export const card = (name) => `[data-card][aria-label="${name}"]`;
