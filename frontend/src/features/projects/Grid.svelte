<script lang="ts">
  import { type view, Workspaces } from "@/backend";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { attempt } from "@/state/toasts.svelte";
  import Badge from "@/ui/Badge.svelte";
  import { exposureOf } from "@/ui/exposure";
  import { baseName, counted } from "@/ui/format";
  import Cell from "./Cell.svelte";

  interface Props {
    rows: view.Row[];
    columns: view.Column[];
    oncopy: (copy: view.Copy) => void;
  }

  const { rows, columns, oncopy }: Props = $props();
  const STEPS: Record<string, [down: number, right: number]> = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
  };
  let body = $state<HTMLElement>();
  let visited = $state({ row: 0, column: 0 });
  const stop = $derived({
    row: Math.min(visited.row, rows.length - 1),
    column: Math.min(visited.column, columns.length - 1),
  });

  function onkeydown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    body?.children[stop.row + step[0]]?.querySelectorAll("button")[stop.column + step[1]]?.focus();
  }

  function settingOf({ enabled, exposure, rules }: view.Cell): string {
    const parts = [!enabled && "Off", exposureOf(exposure).label, rules && counted(rules.length, "rule")];
    return parts.filter(Boolean).join(" · ");
  }
</script>

<div class="grid">
  <!-- biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA allows it, and the arrow keys need it -->
  <table role="grid" aria-label="Servers by workspace" {onkeydown}>
    <thead>
      <tr>
        <th scope="col" class="muted small">Server</th>
        <th scope="col" class="yours muted small">Your setting</th>
        {#each columns as column (column.path)}
          <th scope="col" class="workspace">
            <div class="row">
              <button
                type="button"
                class="clip"
                data-tip="Open {tidyPath(column.path)}"
                onclick={() => attempt(Workspaces.Open(column.path))}
              >
                {baseName(column.path)}
              </button>
              {#if column.fault}
                <Badge tone="danger" tip={column.fault}>broken</Badge>
              {:else if !column.trusted}
                <Badge>not trusted</Badge>
              {:else if column.path === feed.workspace.path}
                <Badge tone="accent">open</Badge>
              {/if}
            </div>
            <p class="clip muted small">{tidyPath(column.path)}</p>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody bind:this={body}>
      {#each rows as row, rowIndex (row.name)}
        <tr>
          <th scope="row" class="wrap">{row.name}</th>
          <td class="yours clip muted small">{row.user.source ? settingOf(row.user) : "Projects only"}</td>
          {#each columns as column, index (column.path)}
            {const cell = $derived(row.cells[index])}
            <td class="cell" onfocusin={() => (visited = { row: rowIndex, column: index })}>
              {#if cell}
                <Cell
                  {row}
                  {cell}
                  {column}
                  {columns}
                  {oncopy}
                  isTabStop={stop.row === rowIndex && stop.column === index}
                />
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div.grid.grid {
    /* Names get what the longest needs, and wrap where that would crowd out the workspaces. */
    --names: clamp(140px, var(--names-wanted), 32vw);
    max-height: calc(100vh - 220px);
    padding: 0;
    overflow: auto;
    isolation: isolate;
    scroll-padding: 56px 0 0 var(--names);
    border-radius: 0 0 var(--radius-large) var(--radius-large);
  }
  table {
    width: 100%;
    border-spacing: 0;
    table-layout: fixed;
  }
  th,
  td {
    padding: 6px var(--s3);
    font-weight: 400;
    text-align: start;
  }
  th:first-child {
    position: sticky;
    left: 0;
    z-index: 1;
    width: var(--names);
    padding-left: var(--s4);
    background: var(--surface);
  }
  .yours {
    width: 122px;
  }
  .workspace {
    width: 126px;
  }
  .cell {
    padding: 3px var(--s1);
  }
  .workspace,
  .cell {
    border-left: 1px solid var(--line);
  }
  thead {
    position: sticky;
    top: 0;
    z-index: 2;
    background: var(--surface);
  }
  thead th {
    border-bottom: 1px solid var(--line);
  }
  tbody th {
    font-weight: 500;
  }
  tbody tr + tr > * {
    border-top: 1px solid var(--line);
  }
  tbody tr:hover > :is(th, td) {
    background: var(--hover);
  }
  button {
    min-width: 24px;
    font-weight: 600;
    line-height: 24px;
  }
  button:hover {
    color: var(--accent);
  }
</style>
