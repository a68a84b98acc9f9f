import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";
import { staticIcons } from "./static-icons.ts";

export default defineConfig({
  plugins: [staticIcons(), svelte({ configFile: false, compilerOptions: { runes: true } })],
  resolve: { tsconfigPaths: true },
  optimizeDeps: { exclude: ["@lucide/svelte"] },
  build: {
    modulePreload: false,
    // While a style sheet loads, WebKit gives new elements no size. A list that measures its rows then would keep
    // that height, and never draw them. So no sheet may load after the launch.
    cssCodeSplit: false,
    rolldownOptions: { output: { codeSplitting: { groups: [{ name: "launch", tags: ["$initial"] }] } } },
  },
});
