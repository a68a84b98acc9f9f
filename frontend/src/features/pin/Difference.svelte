<script lang="ts">
  import { view } from "@/backend";
  import { tidyPath } from "@/state/feed.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Callout from "@/ui/Callout.svelte";
  import Diff from "@/ui/Diff.svelte";
  import Facts from "@/ui/Facts.svelte";
  import { counted, figure } from "@/ui/format";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import type { Tone } from "@/ui/tone";

  const { update }: { update: view.Update } = $props();
  const { New, Changed, Removed } = view.ToolChange;
  const KINDS: { change: view.ToolChange; word: string; tone: Tone }[] = [
    { change: New, word: "added", tone: "ok" },
    { change: Removed, word: "removed", tone: "neutral" },
    { change: Changed, word: "changed", tone: "warning" },
  ];
  const groups = $derived(
    KINDS.map((kind) => ({ ...kind, tools: (update.tools ?? []).filter((tool) => tool.change === kind.change) })),
  );
  const counts = $derived(
    groups.filter(({ tools }) => tools.length > 0).map(({ tools, word }) => `${figure(tools.length)} ${word}`),
  );
  const perRequest = $derived.by(() => {
    const tokens = counted(Math.abs(update.requestTokens), "token");
    if (update.requestTokens === 0) return "No change";
    return update.requestTokens > 0 ? `${tokens} more` : `${tokens} fewer`;
  });
</script>

<Facts
  facts={{
    Package: `${update.release.package} ${update.release.current} → ${update.release.latest}`,
    Tools: [...counts, `${figure(update.unchanged)} unchanged`].join(", "),
    "All their definitions": `${figure(update.tokensBefore)} → ${counted(update.tokensAfter, "token")}`,
    "Sent in every request": perRequest,
  }}
/>
{#if update.leavesRange}
  <Callout tone="warning">{update.leavesRange}</Callout>
{/if}
{#if update.oldFailure}
  <ProblemBox
    tone="warning"
    problem={{ ...update.oldFailure, remedy: "So the comparison is with its tools as last seen, if any." }}
  />
{/if}
{#if update.deadRules}
  <Callout tone="warning">
    <strong>{counted(update.deadRules.length, "rule")} would no longer apply to any tool.</strong>
    {#each update.deadRules as { rule, path } (path + rule.pattern)}
      <p class="small"><code>{rule.pattern}</code>: {rule.exposure}, in {tidyPath(path)}</p>
    {/each}
  </Callout>
{/if}
{#if update.tools}
  <ul aria-label="Tools that differ">
    {#each groups as { tools, word, tone } (word)}
      {#each tools as tool (tool)}
        <li data-change={word}>
          <div class="row">
            <code class={["wrap", { removed: tool.change === Removed }]}>{tool.label}</code>
            <Badge {tone}>{word}</Badge>
            {#if tool.destructive}
              <Badge tone="danger">destructive</Badge>
            {/if}
            {#if tool.change !== Removed}
              <span class="exposure muted small">{tool.exposure} · ~{counted(tool.tokens, "token")}</span>
            {/if}
          </div>
          {#if tool.diff}
            <Diff text={tool.diff} />
          {:else if tool.description}
            <p class="muted small wrap">{tool.description}</p>
          {/if}
        </li>
      {/each}
    {/each}
  </ul>
{/if}

<style>
  strong {
    font-weight: 500;
  }
  li {
    display: grid;
    gap: var(--s1);
    padding: var(--s2) 0;
    border-top: 1px solid var(--line);
  }
  li code {
    font-weight: 600;
  }
  .removed {
    text-decoration: line-through;
  }
  .exposure {
    flex: none;
    margin-left: auto;
  }
</style>
