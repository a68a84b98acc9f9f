import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";
import { staticIcons } from "./static-icons.ts";

export default defineConfig({
  plugins: [staticIcons(), svelte({ configFile: false, compilerOptions: { runes: true } })],
  resolve: { tsconfigPaths: true },
  optimizeDeps: { exclude: ["@lucide/svelte"] },
  build: {
    modulePreload: false,
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: "launch", tags: ["$initial"] }] } } },
  },
});
