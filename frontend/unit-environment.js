// Unit tests run in plain Node, but on Svelte's browser build: in its server build, effects never run.
export default {
  name: "client-without-dom",
  viteEnvironment: "client",
  setup: () => ({ teardown() {} }),
};
