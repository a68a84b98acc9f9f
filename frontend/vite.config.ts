import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [svelte({ configFile: false, compilerOptions: { runes: true } })],
  resolve: {
    tsconfigPaths: true,
    // Each Lucide icon imports its base component by this name, and gets Patchbay's own instead.
    alias: { "../Icon.svelte": "/src/ui/Icon.svelte" },
  },
  optimizeDeps: { exclude: ["@lucide/svelte"] },
  build: {
    modulePreload: false,
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: "launch", tags: ["$initial"] }] } } },
  },
});
