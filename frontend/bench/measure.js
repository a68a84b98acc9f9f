import { Sandbox } from "../e2e/support/sandbox.js";

export function quantile(values, fraction) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * fraction) - 1];
}

export const median = (values) => quantile(values, 0.5);
export const p95 = (values) => quantile(values, 0.95);

/** Applies change to each value of an object. */
export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** Runs the contenders in turn, starting each round with the next, and returns each one's results. */
export async function interleave(contenders, { rounds, warmUps = 1 }) {
  const names = Object.keys(contenders);
  const results = mapValues(contenders, () => []);
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const turn of names.keys()) {
      const name = names[(round + turn) % names.length];
      const result = await contenders[name]();
      if (round >= warmUps) results[name].push(result);
    }
  }
  return results;
}

/** The median of one field of each contender's results. */
export const medians = (results, field) => mapValues(results, (runs) => median(runs.map((run) => run[field])));

export async function inSandbox(use) {
  const box = new Sandbox();
  try {
    return await use(box);
  } finally {
    await box.close();
  }
}

/** Runs use with a view of a sandbox that stops, when use ends, the programs started through it. */
export async function briefly(box, use) {
  return inSandbox((scope) => use(Object.assign(scope, { env: box.env, workspace: box.workspace })));
}
