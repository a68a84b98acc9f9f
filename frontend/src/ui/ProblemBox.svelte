<script lang="ts">
  import type { Snippet } from "svelte";
  import Callout from "./Callout.svelte";
  import type { Tone } from "./tone";

  interface Props {
    problem: { cause: string; evidence?: string; remedy?: string } | undefined;
    tone?: Tone;
    /** Shows all of the evidence, to scroll through, for a problem that has no log to look in. */
    whole?: boolean;
    actions?: Snippet;
  }

  const { problem, tone = "danger", whole = false, actions }: Props = $props();
</script>

{#if problem}
  <Callout {tone} {actions}>
    <strong>{problem.cause}</strong>
    {#if problem.evidence && whole}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
      <section class="output" aria-label="What the server printed" tabindex="0">
        <pre class="muted">{problem.evidence}</pre>
      </section>
    {:else if problem.evidence}
      <pre class="muted clamped" data-tip={problem.evidence}>{problem.evidence}</pre>
    {/if}
    {#if problem.remedy}
      <p>{problem.remedy}</p>
    {/if}
  </Callout>
{/if}

<style>
  strong {
    font-weight: 500;
  }
  /* Reversed, so that it opens scrolled to the last line. */
  .output {
    display: flex;
    flex-direction: column-reverse;
    max-height: min(10lh, 18vh);
    overflow-y: auto;
  }
  .output pre {
    flex: none;
  }
  .clamped {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
    line-clamp: 4;
  }
</style>
