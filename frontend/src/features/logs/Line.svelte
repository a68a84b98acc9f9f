<script lang="ts">
  import type { view } from "@/backend";

  const { line, wraps }: { line: view.LogLine; wraps: boolean } = $props();
  const BRIEF = 160;
  const MARKS: Record<string, string> = {
    sent: "→",
    received: "←",
    stdout: "stdout",
    log: "log",
    note: "Patchbay",
  };
  let expanded = $state(false);
  const isTraffic = $derived(line.kind === "sent" || line.kind === "received");
  const isCut = $derived(wraps && isTraffic && !expanded && line.text.length > BRIEF);
</script>

<div class={["mono", { wraps }]}>
  <time class="muted">{line.time}</time>
  <p class="wrap">
    {#if MARKS[line.kind]}
      <span class="mark">{MARKS[line.kind]}</span>
    {/if}
    <span class="text">{isCut ? line.text.slice(0, BRIEF) : line.text}</span>
    {#if isCut}
      <button type="button" class="mark" onclick={() => (expanded = true)}>…more</button>
    {/if}
  </p>
</div>

<style>
  div {
    display: flex;
    gap: var(--s3);
    padding: 1px var(--s4);
    white-space: nowrap;
  }
  .wraps {
    padding-block: 3px;
    white-space: normal;
  }
  time {
    flex: none;
  }
  .text {
    white-space: var(--line-wrap);
  }
  .mark {
    display: inline;
    color: var(--accent);
  }
</style>
