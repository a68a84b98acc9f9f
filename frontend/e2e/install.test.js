import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, ROOT, reference, test } from "./support/test.js";

const run = (command, args, options) => execFileSync(command, args, { encoding: "utf8", ...options });
const built = (pattern) =>
  join(
    ROOT,
    "build/bin",
    readdirSync(join(ROOT, "build/bin")).find((name) => pattern.test(name)),
  );

async function expectWorking(box, open, prefix) {
  expect(box.text(`${prefix}/share/applications/patchbay.desktop`)).toContain("Icon=patchbay");
  expect(box.text(`${prefix}/share/icons/hicolor/scalable/apps/patchbay.svg`)).toContain("<svg");
  expect(box.text(`${prefix}/share/bash-completion/completions/patchbay`)).toContain("__start_patchbay");
  box.servers("global", { memory: reference("memory") });
  const app = await open({ binary: box.path(`${prefix}/bin/patchbay`) });
  await app.reaches("memory", "connected");
}

test("the .deb names its libraries, and what it holds opens and connects", async ({ box, open }) => {
  expect(run("dpkg-deb", ["--field", built(/\.deb$/), "Depends"])).toMatch(/libgtk-3-0.*libwebkit2gtk-4\.1-0/);
  run("dpkg-deb", ["--extract", built(/\.deb$/), box.path("root")]);
  await expectWorking(box, open, "root/usr");
});

test("the tarball opens and connects", async ({ box, open }) => {
  run("tar", ["-xzf", built(/linux.*\.tar\.gz$/), "-C", box.home, "--strip-components=1"]);
  await expectWorking(box, open, ".");
});

test("the Windows executable is a windowed one, with resources", () => {
  const header = execFileSync("head", ["-c", "1024", built(/^patchbay\.exe$/)]);
  const SUBSYSTEM_OFFSET = 92;
  const WINDOWS_GUI = 2;
  expect(header.readUInt16LE(header.readUInt32LE(0x3c) + SUBSYSTEM_OFFSET)).toBe(WINDOWS_GUI);
  expect(header.includes(".rsrc")).toBe(true);
});

test("installed from a clone of the last commit, it opens and connects with the clone gone", {
  timeout: 900_000,
}, async ({ box, open }) => {
  run("git", ["clone", "--quiet", `file://${ROOT}`, box.path("clone")]);
  run("make", ["install", `PREFIX=${box.path(".local")}`], {
    cwd: box.path("clone"),
    env: { ...process.env, MAKEFLAGS: "" },
  });
  run("rm", ["-rf", box.path("clone")]);
  await expectWorking(box, open, ".local");
});
