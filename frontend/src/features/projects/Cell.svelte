<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import Copy from "@lucide/svelte/icons/copy";
  import { Projects, type view } from "@/backend";
  import { tidyPath } from "@/state/feed.svelte";
  import { change } from "@/state/toasts.svelte";
  import Badge from "@/ui/Badge.svelte";
  import { exposureItems, SERVER_EXPOSURES } from "@/ui/exposure";
  import { baseName } from "@/ui/format";
  import { type MenuItem, openMenu } from "@/ui/menu.svelte";
  import { differencesOf } from "./differences";

  interface Props {
    row: view.Row;
    cell: view.Cell;
    column: view.Column;
    columns: view.Column[];
    /** The grid is one stop for Tab, and this is the cell that takes it. */
    isTabStop: boolean;
    oncopy: (copy: view.Copy) => void;
  }

  const { row, cell, column, columns, isTabStop, oncopy }: Props = $props();
  const subject = $derived(`${row.name} in ${baseName(column.path)}`);
  const differences = $derived(differencesOf(cell, row.user));
  const inWords = $derived(differences.map(({ text }) => text).join(", ") || (cell.source ? "same" : "not here"));
  const sources = $derived(columns.filter((_, index) => row.cells[index]?.source === "project"));

  /** Why nothing can be changed from this cell, or "". */
  const lock = $derived.by(() => {
    if (!column.trusted) return "Trust the workspace to change it.";
    if (cell.fault) return `Pi skips its entry there. ${cell.fault}`;
    return column.fault || (cell.source || sources.length > 0 ? "" : "No workspace has a valid entry to copy.");
  });
  const tip = $derived(lock || differences.flatMap(({ detail }) => detail ?? []).join(". "));

  function adjust(adjustment: view.Adjustment): void {
    void change(Projects.Adjust(column.path, row.name, adjustment));
  }

  function adjustments(): MenuItem[] {
    const exposures = exposureItems(cell.exposure, (exposure) => adjust({ exposure }), {}, SERVER_EXPOSURES);
    const reset = {
      label: "Reset to your setting",
      divided: true,
      run: () => change(Projects.Reset(column.path, row.name)),
    };
    return [
      { label: cell.enabled ? "Disable here" : "Enable here", run: () => adjust({ enabled: !cell.enabled }) },
      ...exposures.map((item, index) => ({ ...item, divided: index === 0 })),
      ...(cell.source === "override" ? [reset] : []),
    ];
  }

  function copies(): MenuItem[] {
    return sources.map(({ path }) => ({
      label: `Copy from ${baseName(path)}`,
      detail: tidyPath(path),
      icon: Copy,
      run: () => oncopy({ name: row.name, from: path, to: column.path }),
    }));
  }
</script>

<!-- A locked cell stays focusable, so that the arrow keys pass through it and its tooltip gives the reason. -->
<button
  type="button"
  class="row small muted"
  aria-label="{subject}: {inWords}"
  aria-haspopup="menu"
  aria-disabled={lock !== ""}
  tabindex={isTabStop ? 0 : -1}
  data-tip={tip || undefined}
  onclick={(event) => lock || openMenu(event, cell.source ? adjustments() : copies(), subject)}
>
  <span class="says row grow">
    {#each differences as { text, tone } (text)}
      <Badge {tone}>{text}</Badge>{" "}
    {:else}
      <span class={{ same: cell.source }}>{inWords}</span>
    {/each}
  </span>
  <ChevronDown size={13} />
</button>

<style>
  button {
    gap: 2px;
    width: 100%;
    min-height: 28px;
    padding: var(--s1) 6px var(--s1) var(--s2);
    border-radius: var(--radius);
  }
  .says {
    position: relative;
    flex-wrap: wrap;
    gap: 3px;
  }
  /* What follows the user's setting is a short dash until it is pointed at, so that the differences stand out. */
  button:not(:hover, :focus-visible) .same {
    width: 10px;
    height: 1px;
    background: var(--line-strong);
    font-size: 0;
  }
  button:is([aria-disabled="true"], :not(:hover, :focus-visible)) > :global(svg) {
    visibility: hidden;
  }
  [aria-disabled="false"]:hover {
    background: var(--sunken);
  }
</style>
