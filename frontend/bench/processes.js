import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { FAKE_SERVER } from "../e2e/support/sandbox.js";

function orNothing(read) {
  try {
    return read();
  } catch {
    return ""; // the process has ended
  }
}

const read = (pid, file) => orNothing(() => readFileSync(`/proc/${pid}/${file}`, "utf8"));
/** The fields of /proc/PID/stat after the name: the parent is at 1, and the user and system times at 11 and 12. */
const statFields = (pid) => read(pid, "stat").split(") ").at(-1).split(" ");
const sum = (values) => values.reduce((total, value) => total + value, 0);

const programOf = (pid) => orNothing(() => readlinkSync(`/proc/${pid}/exe`));

function tree(root) {
  const everyone = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  const children = Map.groupBy(everyone, (pid) => statFields(pid)[1]);
  const from = (pid) => [pid, ...(children.get(pid) ?? []).flatMap(from)];
  return from(String(root));
}

/** A process and its descendants, without the test servers. */
export const family = (root) => tree(root).filter((pid) => programOf(pid) !== FAKE_SERVER);

/** The test servers and the Node programs among a process's descendants. */
export const servers = (root) => tree(root).filter((pid) => [FAKE_SERVER, process.execPath].includes(programOf(pid)));

const mebibytes = (text, field) => Number(text.match(new RegExp(`^${field}:\\s+(\\d+)`, "m"))?.[1] ?? 0) / 1024;

/** The total of a field of smaps_rollup, in MiB. */
export const memory = (pids, field = "Pss") => sum(pids.map((pid) => mebibytes(read(pid, "smaps_rollup"), field)));

/** The most that one process has had resident, in MiB. */
export const peakMemory = (pid) => mebibytes(read(pid, "status"), "VmHWM");

/** Processor time so far, in ms; /proc counts it in hundredths of a second. */
export const processorTime = (pids) => 10 * sum(pids.flatMap((pid) => statFields(pid).slice(11, 13).map(Number)));
