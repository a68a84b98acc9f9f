<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import { SvelteSet } from "svelte/reactivity";
  import type { view } from "@/backend";
  import { feed } from "@/state/feed.svelte";
  import { usage } from "@/state/usage.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import { figure } from "@/ui/format";
  import { ago, dateAndTime, duration } from "@/ui/time";
  import { describeFailing } from "@/ui/use";
  import { type Figures, routesOf } from "./routes";

  /** most is the calls that fill a bar. */
  const { servers, most }: { servers: view.ServerUsage[]; most: number } = $props();
  const AT_FIRST = 40;
  const opened = new SvelteSet<string>();
  let showAll = $state(false);

  const share = (calls: number): string => `${(100 * calls) / most}%`;
  const orDash = (value: number | undefined, format: (value: number) => string): string =>
    typeof value === "number" ? format(value) : "–";

  function toggle(name: string): void {
    if (!opened.delete(name)) opened.add(name);
  }
</script>

{#snippet failing({ failing }: Figures)}
  {#if failing}
    <Badge tone="danger" tip={describeFailing(failing)}>failing</Badge>
  {/if}
{/snippet}

{#snippet cells(row: Figures)}
  <td class="share" data-tip={routesOf(row)}>
    <div>
      <span style:width={share(row.calls - row.errors)}></span><span class="bad" style:width={share(row.errors)}></span>
    </div>
  </td>
  <td data-tip={routesOf(row)}>{figure(row.calls)}</td>
  <td class={{ muted: row.errors === 0 }}>{figure(row.errors)}</td>
  <td>{orDash(row.medianMs, duration)}</td>
  <td>{orDash(row.slowestMs, duration)}</td>
  <td data-tip={row.totalTokens ? `${figure(row.totalTokens)} tokens in all` : undefined}>
    {orDash(row.meanTokens, figure)}
  </td>
  <td data-tip={row.lastUsed ? dateAndTime(row.lastUsed) : undefined}>
    {row.lastUsed ? ago(row.lastUsed, usage.now) : "–"}
  </td>
{/snippet}

<div>
  <table>
    <thead class="muted small">
      <tr>
        <th scope="col" class="name">Server and tool</th>
        <td class="share"></td>
        <th scope="col">Calls</th>
        <th scope="col">Errors</th>
        <th scope="col">Median</th>
        <th scope="col">Slowest</th>
        <th scope="col" data-tip="The mean size of a result. Pi does not record those that go to a script.">Tokens</th>
        <th scope="col" class="last">Last used</th>
      </tr>
    </thead>
    {#each showAll ? servers : servers.slice(0, AT_FIRST) as server (server.name)}
      {const isOpen = $derived(opened.has(server.name))}
      {const Chevron = $derived(isOpen ? ChevronDown : ChevronRight)}
      <tbody>
        <tr class={{ muted: server.calls === 0 }} data-server={server.name}>
          <th scope="row" class="name">
            <div class="row">
              {#if server.calls > 0}
                <button type="button" class="row" aria-expanded={isOpen} onclick={() => toggle(server.name)}>
                  <Chevron size={14} /><span class="clip">{server.name}</span>
                </button>
              {:else}
                <span class="idle clip">{server.name}</span>
              {/if}
              {@render failing(server)}
              {#if feed.byId.get(server.id ?? "")?.enabled === false}
                <Badge>off</Badge>
              {/if}
            </div>
          </th>
          {@render cells(server)}
        </tr>
        {#if isOpen}
          {#each server.tools as tool}
            <tr class="tool small" data-tool={tool.label}>
              <th scope="row" class="name">
                <div class="row"><code class="clip">{tool.label}</code>{@render failing(tool)}</div>
              </th>
              {@render cells(tool)}
            </tr>
          {/each}
          <tr class="tool small muted">
            <td class="routes" colspan="8">{routesOf(server)}</td>
          </tr>
        {/if}
      </tbody>
    {/each}
  </table>
  {#if servers.length > AT_FIRST && !showAll}
    <Button small kind="quiet" onclick={() => (showAll = true)}>Show all {servers.length}</Button>
  {/if}
</div>

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    font-variant-numeric: tabular-nums;
    table-layout: fixed;
  }
  th,
  td {
    width: 64px;
    height: 32px;
    padding: 0;
    font-weight: inherit;
    text-align: end;
    white-space: nowrap;
  }
  tbody {
    border-top: 1px solid var(--line);
  }
  thead th,
  thead td,
  .tool > * {
    height: 26px;
  }
  .name {
    width: auto;
    text-align: start;
  }
  .last {
    width: 92px;
  }
  button {
    gap: var(--s1);
    font-weight: 500;
    line-height: 28px;
  }
  button:hover {
    color: var(--accent);
  }
  .idle,
  .tool code,
  .routes {
    padding-left: 18px;
    text-align: start;
  }
  .share {
    width: 18%;
  }
  .share div {
    display: flex;
    height: 6px;
    margin-left: var(--s2);
  }
  .share span {
    border-radius: 1.5px;
    background: var(--accent-solid);
  }
  .share .bad {
    background: var(--danger);
  }
  .tool .share {
    opacity: 0.55;
  }
  @media (width < 900px) {
    .share {
      width: 56px;
    }
  }
</style>
