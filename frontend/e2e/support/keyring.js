import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "./sandbox.js";
import { until } from "./window.js";

/** Gives a sandbox a real, unlocked GNOME Keyring on its own bus, and returns a way to run `patchbay secret`. */
export async function startKeyring(box) {
  await box.desktop();
  const flags = ["--foreground", "--unlock", "--components=secrets"];
  box.start("gnome-keyring-daemon", flags, { stdio: ["pipe", "ignore", "ignore"] }).stdin.end("a test's password");
  const options = { env: box.env, cwd: box.workspace, encoding: "utf8", stdio: "pipe" };
  const secret = (...args) => execFileSync(join(ROOT, "build/bin/patchbay-cli"), ["secret", ...args], options).trim();
  await until("the keyring", () => secret("list"));
  return secret;
}
