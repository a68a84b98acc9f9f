<script lang="ts">
  import type { view } from "@/backend";
  import { counted, figure } from "@/ui/format";

  const { context }: { context: view.Context } = $props();
  const LABELS: Record<keyof view.CostParts, string> = {
    tools: "Declared tools",
    framing: "Their framing",
    codemode: "codemode",
    toolSearch: "tool_search",
    prompt: "List of servers",
  };
  const KEYS = ["tools", "framing", "codemode", "toolSearch", "prompt"] as const;
  const parts = $derived(KEYS.map((key) => ({ key, tokens: context.parts[key] })).filter(({ tokens }) => tokens !== 0));
</script>

<section aria-label="Total">
  <p><strong data-total>About {counted(context.total, "token")}</strong> in every request</p>
  <p class="muted small">
    All that MCP adds in this workspace with {context.piVersion ? `Pi ${context.piVersion}` : "a current Pi"}, estimated
    at four characters a token.
  </p>
  {#if parts.length > 0}
    <div class="bar" aria-hidden="true">
      {#each parts.filter(({ tokens }) => tokens > 0) as { key, tokens } (key)}
        <span class={key} style:flex-grow={tokens}></span>
      {/each}
    </div>
    <ul class="small">
      {#each parts as { key, tokens } (key)}
        <li class="row" data-part={key}>
          <span class="key {key}"></span><span class="muted">{LABELS[key]}</span>{figure(tokens)}
        </li>
      {/each}
    </ul>
  {/if}
  {#if context.notCounted.length > 0}
    <p class="left-out muted small wrap"><b>Not counted.</b> {context.notCounted.join(" ")}</p>
  {/if}
</section>

<style>
  section {
    padding: var(--s3) var(--s4) var(--s4);
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  strong {
    margin-right: 2px;
    font-size: 24px;
    font-weight: 600;
  }
  b {
    font-weight: 600;
  }
  .bar {
    display: flex;
    gap: 2px;
    height: 10px;
    margin-block: var(--s3) var(--s2);
  }
  .bar span {
    min-width: 3px;
    border-radius: 2px;
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: var(--s1) var(--s4);
    font-variant-numeric: tabular-nums;
  }
  li {
    gap: 6px;
  }
  .key {
    width: 10px;
    height: 10px;
    border-radius: 2px;
  }
  .tools {
    background: var(--accent-solid);
  }
  .framing {
    background: color-mix(in srgb, var(--accent-solid) 45%, var(--surface));
  }
  .codemode {
    background: color-mix(in srgb, var(--text) 75%, var(--surface));
  }
  .toolSearch {
    background: color-mix(in srgb, var(--text) 45%, var(--surface));
  }
  .prompt {
    background: color-mix(in srgb, var(--text) 22%, var(--surface));
  }
  .left-out {
    margin-top: var(--s3);
  }
</style>
