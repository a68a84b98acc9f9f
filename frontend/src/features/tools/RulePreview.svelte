<script lang="ts">
  import { Servers, type view } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import { counted } from "@/ui/format";
  import ProblemBox from "@/ui/ProblemBox.svelte";

  const { id, where, rule }: { id: string; where: view.Where; rule: view.Rule } = $props();
  const MOST_NAMED = 40;
  const preview = new Query(() => feed.after(Servers.PreviewRule(id, where, rule)));

  function listed(names: string[]): string {
    return names.slice(0, MOST_NAMED).join(", ") + (names.length > MOST_NAMED ? ", …" : "");
  }
</script>

<div class="small wrap" role="status">
  {#if preview.value}
    {const { tools, exceptions, notes = [] } = $derived(preview.value)}
    {#if tools}
      <p>{counted(tools.length, "tool")} would be {rule.exposure}: <code class="muted">{listed(tools)}</code></p>
    {:else}
      <p>It would decide none of the server's tools.</p>
    {/if}
    {#if exceptions}
      <p class="toned" data-tone="warning">Other rules would still decide <code>{listed(exceptions)}</code></p>
    {/if}
    {#each notes as note (note.text)}
      <p class="toned" data-tone="warning">{note.text}</p>
    {/each}
  {/if}
</div>
<ProblemBox problem={preview.problem} />

<style>
  div {
    display: grid;
    gap: var(--s1);
  }
</style>
