<script lang="ts">
  import { ui } from "@/state/ui.svelte";
</script>

<!--
  Dialogs are loaded on first use, to keep them out of the launch. The list of one gives each request a component of its
  own, which goes on seeing that request while it closes.
-->
{#if ui.dialog}
  {#await import("./DialogSwitch.svelte") then { default: DialogSwitch }}
    {#each [ui.dialog].filter((request) => request !== undefined) as request (request)}
      <DialogSwitch {request} />
    {/each}
  {/await}
{/if}
