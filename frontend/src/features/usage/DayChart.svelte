<script lang="ts">
  import type { view } from "@/backend";
  import { counted, figure } from "@/ui/format";

  const { days, caption }: { days: view.DayUsage[]; caption: string } = $props();
  const MOST_LABELS = 8;
  let pointed = $state<number>();
  const highest = $derived(Math.max(1, ...days.map((day) => day.calls)));
  const labelStep = $derived(Math.ceil(days.length / MOST_LABELS));
  const shown = $derived(pointed === undefined ? undefined : days[pointed]);

  function dateOf(day: view.DayUsage, weekday?: "short"): string {
    return new Date(`${day.date}T12:00`).toLocaleDateString("en", { weekday, month: "short", day: "numeric" });
  }

  function describe(day: view.DayUsage): string {
    return `${dateOf(day, "short")}: ${counted(day.calls, "call")}, ${counted(day.errors, "error")}`;
  }
</script>

<figure>
  <figcaption class="row small">
    <span class="title">Calls by day</span>
    <span class="grow clip muted">{shown ? describe(shown) : caption}</span>
    <span class="key good"></span><span class="muted">Succeeded</span>
    <span class="key bad"></span><span class="muted">Failed</span>
  </figcaption>
  <div class="plot">
    <div class="scale muted" aria-hidden="true"><span>{figure(highest)}</span><span>0</span></div>
    <ol aria-label="Calls by day" onpointerleave={() => (pointed = undefined)}>
      {#each days as day, index (day.date)}
        <li onpointerenter={() => (pointed = index)}>
          <span class="visually-hidden">{describe(day)}</span>
          {#if day.errors > 0}
            <span class="bar bad" style:height="{(100 * day.errors) / highest}%"></span>
          {/if}
          {#if day.calls > day.errors}
            <span class="bar good" style:height="{(100 * (day.calls - day.errors)) / highest}%"></span>
          {/if}
          {#if (days.length - 1 - index) % labelStep === 0}
            <span class="date muted" aria-hidden="true">{index === days.length - 1 ? "Today" : dateOf(day)}</span>
          {/if}
        </li>
      {/each}
    </ol>
  </div>
</figure>

<style>
  figure {
    padding: var(--s3) var(--s4) 30px;
  }
  .title {
    font-weight: 600;
  }
  .key {
    flex: none;
    width: 8px;
    height: 8px;
    margin-inline: var(--s1) -2px;
    border-radius: 2px;
  }
  .plot {
    display: flex;
    gap: var(--s2);
    height: 104px;
    margin-top: var(--s4);
    font-size: 11px;
  }
  .scale {
    display: flex;
    flex: none;
    flex-direction: column;
    justify-content: space-between;
    margin-block: -7px;
    text-align: end;
  }
  ol {
    display: flex;
    flex: 1;
    border-top: 1px dashed var(--line);
    border-bottom: 1px solid var(--line-strong);
  }
  li {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: end;
    gap: 1px;
  }
  li:hover {
    background: var(--sunken);
  }
  .bar {
    width: min(70%, 44px);
    min-height: 2px;
    border-radius: 1.5px;
  }
  .good {
    background: var(--accent-solid);
  }
  .bad {
    background: var(--danger);
  }
  .date {
    position: absolute;
    top: calc(100% + 5px);
    white-space: nowrap;
  }
</style>
