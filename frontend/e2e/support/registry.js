import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT } from "./sandbox.js";

/** An entry that runs a package through npx. */
export const npx = (...args) => ({ command: "npx", args: ["-y", ...args] });

/** Gives a sandbox an npm registry on loopback, with the packages of tests/peers and any that are published. */
export async function useRegistry(box) {
  const folder = box.path("registry");
  mkdirSync(folder);
  const script = join(ROOT, "tests/peers/registry.mjs");
  const registry = box.start(process.execPath, [script, folder], { stdio: ["pipe", "pipe", "inherit"] });
  const [url] = await once(createInterface(registry.stdout), "line");
  box.write(".npmrc", `registry=${url}\nfetch-retries=0\naudit=false\nupdate-notifier=false\n`);
  return {
    publish(name, version, tools) {
      box.write(`registry/${basename(name)}-${version}.json`, { manifest: { name, version }, tools });
    },
    /** Makes tarballs "hang", or every request be "reset". With "" the registry works again. */
    fail(how) {
      box.write("registry/fault", how);
    },
  };
}
