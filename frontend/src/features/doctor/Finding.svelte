<script lang="ts">
  import type { Snippet } from "svelte";
  import { view } from "@/backend";
  import { moveKeys } from "@/state/keys.svelte";
  import { reinstall, workOn } from "@/state/pins.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";

  const { finding, children }: { finding: view.Finding; children?: Snippet } = $props();
  const TONES = {
    [view.Severity.Error]: "danger",
    [view.Severity.Warning]: "warning",
    [view.Severity.Advice]: "neutral",
  } as const;
</script>

<ProblemBox problem={finding} tone={TONES[finding.severity]}>
  {#snippet actions()}
    {#if finding.fix}
      <Button small kind="primary" onclick={() => ui.open({ kind: "fix", findingId: finding.id })}
        >{finding.fix}…</Button
      >
    {/if}
    {#if finding.code === "key-in-file"}
      <Button small onclick={() => moveKeys([finding.cardId])}>Move to keychain</Button>
    {/if}
    {#if finding.canReinstall}
      <Button small kind="primary" disabled={!!workOn(finding.cardId)} onclick={() => reinstall(finding.cardId)}>
        Reinstall
      </Button>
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
