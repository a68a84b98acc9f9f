<script lang="ts">
  import type { Snippet } from "svelte";
  import type { view } from "@/backend";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";

  const { finding, children }: { finding: view.Finding; children?: Snippet } = $props();
</script>

<ProblemBox problem={finding} tone={finding.severity === "error" ? "danger" : "warning"}>
  {#snippet actions()}
    {#if finding.fix}
      <Button small kind="primary" onclick={() => ui.open({ kind: "fix", findingId: finding.id })}
        >{finding.fix}…</Button
      >
    {/if}
    {@render children?.()}
    <code class="muted">{finding.code}</code>
  {/snippet}
</ProblemBox>

<style>
  code {
    margin-left: auto;
    font-size: 11px;
  }
</style>
