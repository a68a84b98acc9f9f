import { defineConfig } from "vitest/config";

const unit = {
  extends: "./vite.config.ts",
  resolve: { conditions: ["browser"] },
  test: {
    name: "unit",
    include: ["src/**/*.test.ts"],
    environment: "./unit-environment.js",
  },
};

const window = {
  test: {
    name: "window",
    include: ["e2e/*.test.js"],
    testTimeout: 90_000,
    hookTimeout: 30_000,
    expect: { poll: { timeout: 15_000, interval: 30 } },
  },
};

export default defineConfig({ test: { maxWorkers: 2, projects: [unit, window] } });
