<script lang="ts">
  import { tidyPath } from "@/state/feed.svelte";

  const { verb, files, areSeveral }: { verb: string; files: string[] | undefined; areSeveral?: boolean } = $props();
  const subject = $derived(areSeveral ? "Their overrides are" : "Its override is");
</script>

{#if files}
  <p>{subject} {verb} too, in {files.length === 1 ? "this project" : "these projects"}:</p>
  <ul class="well mono wrap">
    {#each files as file (file)}
      <li>{tidyPath(file)}</li>
    {/each}
  </ul>
{/if}
