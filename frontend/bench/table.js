import { readFileSync, writeFileSync } from "node:fs";

const figure = (value) => value.toLocaleString("en-US", { maximumFractionDigits: Math.abs(value) < 10 ? 2 : 0 });

// A goal takes a row, and returns its wording and whether the row meets it.
export const ahead = (factor) => (row) => [`${factor}x the peer`, row.peer / row.ours >= factor];
export const nearFloor = (factor) => (row) => [`within ${factor}x of the floor`, row.ours / row.floor <= factor];
export const atMost = (limit) => (row) => [`at most ${limit} ${row.unit}`, row.ours <= limit];

/** Numbers of servers, evenly spaced so that linear growth adds as much in the second step as in the first. */
export const SIZES = [50, 275, 500];
const MAX_STEEPENING = 1.5;

export function growth(work, unit, bySize) {
  const [small, middle, large] = SIZES.map((size) => bySize[size]);
  const steepening = (large - middle) / (middle - small);
  return {
    work: `${work}, ${SIZES.join(" / ")} servers of 100 tools`,
    unit,
    ours: [small, middle, large],
    remark: `second step ${figure(steepening)}x the first`,
    goals: [() => [`linear (at most ${MAX_STEEPENING}x)`, large - middle <= MAX_STEEPENING * (middle - small)]],
  };
}

export const HEADING = "| Work | Patchbay | Peer | Floor | Comparison | Goal |\n|---|--:|--:|--:|---|---|";

export function line(row) {
  const { work, unit, ours, peer, floor, remark, goals = [] } = row;
  const amount = (value) => (value === undefined ? "" : `${[value].flat().map(figure).join(" / ")} ${unit}`);
  const comparisons = [
    peer && `peer takes ${figure(peer / ours)}x`,
    floor > 0 && !remark && `${figure(ours / floor)}x the floor`,
    remark,
  ].filter(Boolean);
  const verdicts = goals
    .map((goal) => goal(row))
    .map(([wording, isMet]) => `${wording}: ${isMet ? "met" : "**missed**"}`);
  const cells = [work, amount(ours), amount(peer), amount(floor), comparisons.join("; "), verdicts.join("; ")];
  return `| ${cells.join(" | ")} |`;
}

/** Replaces what lies between a document's markers. */
export function rewrite(path, text) {
  const marked = /(?<=<!-- bench -->\n).*(?=<!-- \/bench -->)/s;
  const before = readFileSync(path, "utf8");
  if (!marked.test(before)) throw new Error(`${path} has no bench markers.`);
  writeFileSync(
    path,
    before.replace(marked, () => `${text}\n`),
  );
}
