<script lang="ts">
  import type { view } from "@/backend";
  import Callout from "./Callout.svelte";
  import { counted, figure } from "./format";
  import ProblemBox from "./ProblemBox.svelte";

  const { trial }: { trial: view.Trial } = $props();
</script>

{#if trial.state === "connected"}
  <Callout tone="ok">
    <p>Connected in {figure(trial.milliseconds)} ms, with {counted(trial.tools?.length ?? 0, "tool")}.</p>
    {#if trial.tools}
      <code class="clip muted">{trial.tools.slice(0, 20).join(", ")}</code>
    {/if}
  </Callout>
{:else if trial.state === "needs-auth"}
  <Callout tone="accent">The server answered, and needs a sign-in. You can sign in from its card.</Callout>
{:else if trial.problem?.code !== "cancelled"}
  <ProblemBox problem={trial.problem} whole />
{/if}
