<script lang="ts">
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import { Projects, view, Workspaces } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { attempt, change } from "@/state/toasts.svelte";
  import { chooseWorkspace } from "@/state/workspace";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import Empty from "@/ui/Empty.svelte";
  import { baseName } from "@/ui/format";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Scroll from "@/ui/Scroll.svelte";
  import Section from "@/ui/Section.svelte";
  import Cell from "./Cell.svelte";

  const AT_FIRST = 50;
  let showAll = $state(false);
  const grid = new Query(() => feed.after(Projects.Grid()));
  const columns = $derived(grid.value?.columns ?? []);
  const rows = $derived(grid.value?.rows ?? []);
</script>

<!-- Other workspaces' files are not watched. -->
<svelte:window onfocus={() => grid.reload()} />

<ProblemBox problem={grid.problem} />
{#if grid.value && columns.length === 0 && !grid.value.decisions}
  <Empty icon={FolderOpen} title="No workspaces yet" text="Those that you open or trust appear here, side by side.">
    <Button onclick={chooseWorkspace}>Open folder…</Button>
  </Empty>
{:else if grid.value}
  <Scroll page label="Projects" --page-width="{Math.max(920, 210 + 230 * columns.length)}px">
    <Section
      title="Servers by workspace"
      text="A change in a cell applies to that workspace only. Nothing is started from here."
    >
      <div class="grid">
        <table>
          <thead>
            <tr>
              <th scope="col" class="muted small">Server</th>
              {#each columns as column (column.path)}
                <th scope="col">
                  <div class="row">
                    <button
                      type="button"
                      class="clip"
                      title="Open {tidyPath(column.path)}"
                      onclick={() => attempt(Workspaces.Open(column.path))}
                    >
                      {baseName(column.path)}
                    </button>
                    {#if column.path === feed.workspace.path}
                      <Badge tone="accent">open</Badge>
                    {/if}
                    {#if column.fault}
                      <Badge tone="danger" title={column.fault}>broken</Badge>
                    {:else if !column.trusted}
                      <Badge>not trusted</Badge>
                    {/if}
                  </div>
                  <p class="clip muted small">{tidyPath(column.path)}</p>
                </th>
              {/each}
            </tr>
          </thead>
          <tbody>
            {#each showAll ? rows : rows.slice(0, AT_FIRST) as { name, cells } (name)}
              <tr>
                <th scope="row" class="clip" title={name}>{name}</th>
                {#each columns as column, index (column.path)}
                  {const cell = $derived(cells[index])}
                  <td>
                    {#if cell}
                      <Cell {name} {cell} {column} />
                    {/if}
                  </td>
                {/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
      {#if rows.length === 0}
        <p class="muted">No servers are configured in any of them.</p>
      {/if}
      {#if rows.length > AT_FIRST && !showAll}
        <div><Button small onclick={() => (showAll = true)}>Show all {rows.length}</Button></div>
      {/if}
    </Section>
    <Section
      title="Trust decisions"
      text="These are saved in Pi's trust.json, and cover the folders inside each one too."
    >
      {#each grid.value.decisions ?? [] as { folder, trusted } (folder)}
        <div class="row">
          <code class="grow clip" title={folder}>{tidyPath(folder)}</code>
          <Badge tone={trusted ? "ok" : "neutral"}>{trusted ? "trusted" : "not trusted"}</Badge>
          <Button
            small
            aria-label="{trusted ? "Revoke" : "Forget"} {tidyPath(folder)}"
            onclick={() => change(Workspaces.Decide(folder, view.TrustAnswer.Forget))}
          >
            {trusted ? "Revoke" : "Forget"}
          </Button>
        </div>
      {:else}
        <p class="muted">None is saved yet.</p>
      {/each}
    </Section>
  </Scroll>
{/if}

<style>
  div.grid {
    padding: 0;
    max-height: calc(100vh - 220px);
    overflow: auto;
    isolation: isolate;
    scroll-padding: 56px 0 0 160px;
    border-radius: var(--radius-large);
  }
  table {
    width: 100%;
    border-spacing: 0;
    table-layout: fixed;
  }
  th,
  td {
    width: 230px;
    padding: 6px var(--s3);
    font-weight: 400;
    text-align: start;
  }
  th:first-child {
    position: sticky;
    left: 0;
    z-index: 1;
    width: 160px;
    padding-left: var(--s4);
    background: var(--surface);
    font-weight: 500;
  }
  thead {
    position: sticky;
    top: 0;
    z-index: 2;
    background: var(--surface);
    box-shadow: 0 1px var(--line);
  }
  tbody tr:first-child > * {
    border-top-color: transparent;
  }
  tbody :is(th, td) {
    height: 39px;
    border-top: 1px solid var(--line);
  }
  button {
    font-weight: 600;
    line-height: 24px;
  }
  button:hover {
    color: var(--accent);
  }
</style>
