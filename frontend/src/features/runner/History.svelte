<script lang="ts">
  import type { view } from "@/backend";
  import Button from "@/ui/Button.svelte";
  import { figure } from "@/ui/format";

  interface Props {
    outcomes: view.Outcome[];
    busy: boolean;
    onshow: (outcome: view.Outcome) => void;
    onrepeat: (outcome: view.Outcome) => void;
  }

  const { outcomes, busy, onshow, onrepeat }: Props = $props();

  function verdictOn({ problem, isError, milliseconds }: view.Outcome): string {
    if (problem?.code === "outcome-unknown") return "unknown";
    return isError || problem ? "failed" : `${figure(milliseconds)} ms`;
  }
</script>

<section aria-label="History">
  <h3 class="small">History</h3>
  {#each outcomes as outcome (outcome.id)}
    <div class="row small">
      <button
        type="button"
        class="grow clip mono"
        title="Show its arguments and result"
        onclick={() => onshow(outcome)}
      >
        {outcome.tool} <span class="muted">{outcome.arguments.replace(/\s+/g, " ").slice(0, 200)}</span>
      </button>
      <span class="toned" data-tone={outcome.isError || outcome.problem ? "danger" : "neutral"}>
        {verdictOn(outcome)}
      </span>
      <Button small kind="quiet" disabled={busy} onclick={() => onrepeat(outcome)}>Run again</Button>
    </div>
  {/each}
</section>

<style>
  section {
    padding-top: var(--s3);
    border-top: 1px solid var(--line);
  }
  button {
    line-height: 26px;
  }
  .toned {
    flex: none;
  }
</style>
