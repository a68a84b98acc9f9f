<script lang="ts">
  import ChartBar from "@lucide/svelte/icons/chart-bar";
  import type { Snippet } from "svelte";
  import { Context } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import Empty from "@/ui/Empty.svelte";
  import { counted, figure } from "@/ui/format";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Scroll from "@/ui/Scroll.svelte";
  import Section from "@/ui/Section.svelte";
  import CostChart from "./CostChart.svelte";
  import Total from "./Total.svelte";

  const { children }: { children: Snippet } = $props();
  const HEAVIEST = 8;
  const forecast = new Query(() => feed.after(Context.Heaviest(HEAVIEST)));
  const context = $derived(forecast.value);
  const unreachable = $derived(context?.counts.unreachable ?? 0);
  const routes = $derived(
    context && [
      { key: "declared", label: "Declared directly", count: context.counts.declared, note: "in every request" },
      {
        key: "codemode",
        label: "Through codemode",
        count: context.counts.codemode,
        note: context.codemode ? "codemode is active" : "codemode is not active",
      },
      {
        key: "search",
        label: "Found by search",
        count: context.counts.search,
        note: context.toolSearch ? "tool search is active" : "tool search is not active",
      },
      {
        key: "hidden",
        label: unreachable ? "Out of reach" : "Hidden",
        count: context.counts.hidden + unreachable,
        note: unreachable ? `${figure(context.counts.hidden)} of them hidden` : "out of reach",
      },
    ],
  );
</script>

<ProblemBox problem={forecast.problem} />
{#if context?.servers.length === 0 && context.total === 0}
  <Empty
    icon={ChartBar}
    title="The model gets no MCP tools here"
    text={feed.cards.some((card) => card.lastGood)
      ? "Pi loads no server from a file that it cannot read."
      : "When a server connects, its tools and their cost appear on this page."}
  />
{:else if context}
  <Scroll page label="Context">
    <Total {context} />
    {#each context.warnings as warning (warning.code)}
      <ProblemBox problem={warning} tone="warning" />
    {/each}
    <div>
      <ul class="routes">
        {#each routes as { key, label, count, note } (key)}
          <li data-route={key}>
            <span>{label}</span>
            <strong>{counted(count, "tool")}</strong>
            <span class="muted small">{note}</span>
          </li>
        {/each}
      </ul>
      {#if context.tally}
        <p class="tally muted small">{context.tally}</p>
      {/if}
    </div>
    {@render children()}
    {#if context.servers.length > 0}
      <Section title="Tokens by server" text="Open an exposure to see what each choice would do to the total.">
        <CostChart servers={context.servers} />
      </Section>
    {/if}
    {#if context.declared.length > 0}
      <Section title="Heaviest declared tools">
        <ol>
          {#each context.declared as tool (tool.name)}
            <li class="tool row">
              <code class="grow clip">{tool.name}</code><span>{counted(tool.tokens, "token")}</span>
            </li>
          {/each}
        </ol>
      </Section>
    {/if}
  </Scroll>
{/if}

<style>
  .routes {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: var(--s3);
  }
  .routes li {
    display: grid;
    align-content: start;
    padding: var(--s3);
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  .tally {
    margin-top: var(--s2);
  }
  strong {
    font-size: 20px;
    font-weight: 600;
  }
  .tool {
    height: 26px;
    font-variant-numeric: tabular-nums;
  }
</style>
