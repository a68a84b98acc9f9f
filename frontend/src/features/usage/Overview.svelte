<script lang="ts">
  import type { view } from "@/backend";
  import { counted, figure } from "@/ui/format";
  import DayChart from "./DayChart.svelte";
  import { routesOf } from "./routes";

  const { report }: { report: view.Usage } = $props();
  const PERCENT = { style: "percent", maximumFractionDigits: 1 } as const;
  const total = $derived(report.total);
  const configured = $derived(report.servers.filter((server) => server.configured));
  const used = $derived(configured.filter((server) => server.calls > 0).length);
  const errorRate = $derived((total.errors / Math.max(1, total.calls)).toLocaleString("en", PERCENT));
  const figures = $derived([
    { label: "Calls", value: figure(total.calls), note: `in ${counted(report.sessions, "session")}` },
    { label: "Errors", value: figure(total.errors), note: `${errorRate} of calls` },
    { label: "Servers used", value: `${used} of ${configured.length}`, note: `${configured.length - used} not called` },
    { label: "Results", value: figure(total.totalTokens), note: "tokens, outside scripts" },
  ]);
</script>

<section class="overview" aria-label="Overview">
  <ul>
    {#each figures as { label, value, note } (label)}
      <li data-figure={label}>
        <span class="muted">{label}</span>
        <strong>{value}</strong>
        <span class="muted small">{note}</span>
      </li>
    {/each}
  </ul>
  <DayChart days={report.byDay} caption={routesOf(total)} />
</section>

<style>
  .overview {
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  ul {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    border-bottom: 1px solid var(--line);
  }
  li {
    display: grid;
    align-content: start;
    padding: var(--s3) var(--s4);
  }
  li + li {
    border-left: 1px solid var(--line);
  }
  strong {
    font-size: 20px;
    font-variant-numeric: tabular-nums;
    font-weight: 600;
  }
</style>
