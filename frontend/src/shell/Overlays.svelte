<script lang="ts">
  import { menu } from "@/ui/menu.svelte";
  import { tips } from "@/ui/tips.svelte";
</script>

<!-- The menu and the tooltip are loaded on first use, to keep their library out of the launch. -->
{#if menu.open}
  {#await import("@/ui/PopupMenu.svelte") then { default: PopupMenu }}
    {#each [menu.open].filter((open) => open !== undefined) as open (open)}
      <PopupMenu {open} />
    {/each}
  {/await}
{:else if tips.shown}
  {#await import("@/ui/Tooltip.svelte") then { default: Tooltip }}
    {#each [tips.shown].filter((tip) => tip !== undefined) as tip (tip)}
      <Tooltip {tip} />
    {/each}
  {/await}
{/if}
