<script lang="ts">
  import { feed } from "@/state/feed.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";

  const workspace = $derived(feed.workspace);
  const asked = new Set<string>();

  const verdict = $derived(`${workspace.path} ${workspace.basis} ${workspace.trusted}`);
  let lastVerdict = "";

  $effect(() => {
    // A decision made elsewhere, such as in Pi, answers the open question.
    if (verdict !== lastVerdict && ui.dialog?.kind === "trust") ui.close();
    lastVerdict = verdict;
    // Ask once for each workspace, when it holds something gated and no other dialog is in the way.
    if (
      feed.snapshot.ready &&
      workspace.gated &&
      workspace.basis === "undecided" &&
      !ui.dialog &&
      !asked.has(workspace.path)
    ) {
      asked.add(workspace.path);
      ui.open({ kind: "trust" });
    }
  });
</script>

{#if workspace.path && !workspace.trusted && feed.snapshot.ready && (workspace.gated || feed.cards.length > 0)}
  <Callout banner tone={workspace.gated ? "warning" : "neutral"}>
    {#if workspace.gated}
      <p>This workspace is not trusted: its configuration is ignored, and nothing runs inside it.</p>
    {:else}
      <p class="muted">Global servers run outside this folder until you trust it.</p>
    {/if}
    {#snippet actions()}
      <Button small onclick={() => ui.open({ kind: "trust" })}>{workspace.gated ? "Decide…" : "Trust…"}</Button>
    {/snippet}
  </Callout>
{/if}
