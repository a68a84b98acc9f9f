// An npm registry on loopback: node registry.mjs FOLDER. It prints its URL, and stops when its input ends.
//
// It serves the real packages of package-lock.json from node_modules, and the made-up ones in FOLDER. Each of those
// is a file NAME.json of { manifest, tools, source }: a server with those tools, which first runs that source.
// While FOLDER/fault exists, tarballs "hang", or every request is "reset". FOLDER/requests lists what was asked for.
import { spawn } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, join } from "node:path";

const PEERS = import.meta.dirname;
const folder = process.argv[2];
const read = (...path) => readFileSync(join(...path), "utf8");

const real = Object.keys(JSON.parse(read(PEERS, "package-lock.json")).packages)
  .map((path) => join(PEERS, path))
  .filter((path) => path !== PEERS && existsSync(join(path, "package.json")))
  .map((path) => ({ path, manifest: JSON.parse(read(path, "package.json")) }));

function unpack(file) {
  const { manifest, tools = [], source = "" } = JSON.parse(read(folder, file));
  const path = join(folder, basename(file, ".json"));
  const whole = { bin: { [basename(manifest.name)]: "server.cjs" }, ...manifest };
  if (!existsSync(path)) {
    mkdirSync(path);
    writeFileSync(join(path, "package.json"), JSON.stringify(whole));
    const script = [
      "#!/usr/bin/env node",
      `const tools = ${JSON.stringify(tools)};`,
      source,
      read(PEERS, "small-server.cjs"),
    ];
    writeFileSync(join(path, "server.cjs"), script.join("\n"), { mode: 0o755 });
  }
  return { path, manifest: whole };
}

function versionsOf(name) {
  const madeUp = readdirSync(folder).filter((file) => file.endsWith(".json"));
  return [...real, ...madeUp.map(unpack)]
    .filter(({ manifest }) => manifest.name === name)
    .sort((a, b) => a.manifest.version.localeCompare(b.manifest.version, "en", { numeric: true }));
}

function describe(name, releases, origin) {
  const described = { name, versions: {}, "dist-tags": {} };
  for (const { manifest } of releases) {
    const tarball = `${origin}/${name}/-/${manifest.version}.tgz`;
    described.versions[manifest.version] = { ...manifest, dist: { tarball } };
    described["dist-tags"][manifest.publishConfig?.tag ?? "latest"] = manifest.version;
  }
  return described;
}

const server = createServer((request, response) => {
  const path = decodeURIComponent(request.url.slice(1));
  appendFileSync(join(folder, "requests"), `${path}\n`);
  const [name, tarball] = path.split("/-/");
  const fault = existsSync(join(folder, "fault")) && read(folder, "fault");
  if (fault === "reset") return request.socket.resetAndDestroy();
  if (fault === "hang" && tarball) return;
  const releases = versionsOf(name).filter(({ manifest }) => !tarball || tarball === `${manifest.version}.tgz`);
  if (releases.length === 0) return response.writeHead(404).end("{}");
  if (!tarball) {
    response.setHeader("content-type", "application/json");
    return response.end(JSON.stringify(describe(name, releases, `http://${request.headers.host}`)));
  }
  response.setHeader("cache-control", "public, max-age=31536000, immutable");
  const [{ path: source }] = releases;
  const packing = ["-cf", "-", "--exclude", "node_modules", "-C", dirname(source), basename(source)];
  spawn("tar", packing, { stdio: ["ignore", "pipe", "inherit"] }).stdout.pipe(response);
});

server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/`));
process.stdin.resume().on("end", () => process.exit());
