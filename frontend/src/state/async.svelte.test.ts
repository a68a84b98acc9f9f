import { flushSync } from "svelte";
import { expect, onTestFinished, test, vi } from "vitest";
import { Action, Query } from "./async.svelte";
import { feed } from "./feed.svelte";

vi.mock("../backend", () => ({ problemOf: (error) => ({ code: "unexpected", cause: error.message }) }));

async function settled() {
  await Promise.resolve();
  flushSync();
}

/** Starts a Query on a search text. The test answers each call by hand. */
function search(firstText) {
  const input = $state({ text: firstText });
  const calls = [];
  let query: Query<string>;
  const stop = $effect.root(() => {
    query = new Query(() => {
      const { text } = input;
      return text ? new Promise((resolve, reject) => calls.push({ text, resolve, reject })) : undefined;
    });
  });
  onTestFinished(stop);
  flushSync();
  function type(text) {
    input.text = text;
    flushSync();
  }
  return { query, calls, type, stop };
}

test("a Query keeps its value until the next answer arrives", async () => {
  const { query, calls, type } = search("a");
  calls[0].resolve("first");
  await settled();
  type("b");
  expect(query.value).toBe("first");
  calls[1].resolve("second");
  await settled();
  expect(query.value).toBe("second");
  expect(calls).toHaveLength(2);
});

test("changes during a call lead to one more call, with the latest input", async () => {
  const { calls, type } = search("a");
  type("ab");
  type("abc");
  expect(calls).toHaveLength(1);
  calls[0].resolve("stale");
  await settled();
  calls[1].resolve("fresh");
  await settled();
  expect(calls.map((call) => call.text)).toEqual(["a", "abc"]);
});

test("a failure takes the value's place, until a reload succeeds", async () => {
  const { query, calls, type } = search("a");
  calls[0].resolve("found");
  await settled();
  type("b");
  calls[1].reject(new Error("It broke."));
  await settled();
  expect([query.value, query.problem.cause]).toEqual([undefined, "It broke."]);
  query.reload();
  flushSync();
  calls[2].resolve("mended");
  await settled();
  expect([query.value, query.problem]).toEqual(["mended", undefined]);
});

test("with nothing to load there is no value, even if a call was under way", async () => {
  const { query, calls, type } = search("a");
  type("");
  calls[0].resolve("late");
  await settled();
  expect(query.value).toBeUndefined();
  expect(calls).toHaveLength(1);
});

test("a Query makes no more calls once its component has gone", async () => {
  const { calls, type, stop } = search("a");
  type("b");
  stop();
  calls[0].resolve("late");
  await settled();
  expect(calls).toHaveLength(1);
});

test("an Action runs once at a time, and keeps a failure until its next run", async () => {
  const action = new Action();
  const work = vi.fn(() => Promise.reject(new Error("Refused.")));
  await Promise.all([action.run(work), action.run(work)]);
  expect(work).toHaveBeenCalledOnce();
  expect([action.busy, action.problem.cause]).toEqual([false, "Refused."]);
  await action.run(async () => {});
  expect(action.problem).toBeUndefined();
});

test("an Action's failure goes once a file is mended", async () => {
  const action = new Action();
  await action.run(() => Promise.reject(new Error("The file is broken.")));
  feed.recoveries++;
  expect(action.problem).toBeUndefined();
});
