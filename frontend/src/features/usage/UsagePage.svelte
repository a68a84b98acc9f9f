<script lang="ts">
  import Activity from "@lucide/svelte/icons/activity";
  import EyeOff from "@lucide/svelte/icons/eye-off";
  import { Usage } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { attempt } from "@/state/toasts.svelte";
  import { usage } from "@/state/usage.svelte";
  import Button from "@/ui/Button.svelte";
  import Empty from "@/ui/Empty.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Scroll from "@/ui/Scroll.svelte";
  import Section from "@/ui/Section.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import Failures from "./Failures.svelte";
  import Overview from "./Overview.svelte";
  import ServerTable from "./ServerTable.svelte";
  import Suggestions from "./Suggestions.svelte";

  const DAYS = [7, 30, 90];
  const period = $derived({ days: usage.period.days, all: usage.period.all || !feed.workspace.path });
  const loaded = new Query(() => usage.after(() => Usage.Report(period)));
  const report = $derived(loaded.value);
  // The page waits for these too, since they stand above the rest and would push it down.
  const suggested = new Query(() => usage.after(Usage.Suggestions));
  const removed = $derived(report?.servers.filter((server) => !server.configured) ?? []);
  const most = $derived(Math.max(1, report?.servers[0]?.calls ?? 0));
</script>

{#if usage.progress.off}
  <Empty icon={EyeOff} title="Usage is off" text="Patchbay does not read Pi's sessions, and keeps nothing from them.">
    <Button onclick={() => attempt(Usage.SetEnabled(true))}>Turn on</Button>
  </Empty>
{:else}
  <div class="toolbar row">
    <Segmented
      label="Workspaces"
      value={period.all ? "all" : "here"}
      options={[
        { value: "here", label: "This workspace", disabled: !feed.workspace.path },
        { value: "all", label: "All workspaces" },
      ]}
      onchange={(value) => (usage.period.all = value === "all")}
    />
    <Segmented
      label="Period"
      value={String(period.days)}
      options={DAYS.map((days) => ({ value: String(days), label: `${days} days` }))}
      onchange={(value) => (usage.period.days = Number(value))}
    />
    <span class="grow"></span>
    {#if usage.progress.percent < 100}
      <span class="muted small">Reading sessions…</span>
      <progress aria-label="Reading sessions" max="100" value={usage.progress.percent}></progress>
    {/if}
  </div>
  <ProblemBox problem={loaded.problem} />
  {#if !usage.stamp}
    <Empty icon={Activity} title="Reading Pi's sessions" text="Only counts, times and names are kept." />
  {:else if report?.sessions === 0}
    <Empty
      icon={Activity}
      title="No sessions {report.all ? "" : "in this workspace "}in the last {report.days} days"
      text={[`Patchbay looked in ${report.folders.map(tidyPath).join(" and ")}.`, ...report.notes].join(" ")}
    >
      {#if !report.all}
        <Button onclick={() => (usage.period.all = true)}>Look in all workspaces</Button>
      {/if}
    </Empty>
  {:else if report && (suggested.value || suggested.problem)}
    <Scroll page label="Usage">
      <Overview {report} />
      <ProblemBox problem={suggested.problem} />
      {#if suggested.value}
        <Suggestions suggestions={suggested.value} />
      {/if}
      <Section title="Servers">
        <ServerTable servers={report.servers.filter((server) => server.configured)} {most} />
      </Section>
      {#if removed.length > 0}
        <Section title="No longer configured">
          <ServerTable servers={removed} {most} />
        </Section>
      {/if}
      {#if report.total.errors > 0}
        <Failures {period} servers={report.servers.filter((server) => server.errors > 0)} />
      {/if}
      <p class="muted small wrap" data-notes>
        {report.notes.join(" ")}
        Read from {report.folders.map(tidyPath).join(" and ")}. Only counts, times and names are kept.
      </p>
    </Scroll>
  {/if}
{/if}

<style>
  .toolbar {
    padding: var(--s2) var(--s3);
    border-bottom: 1px solid var(--line);
  }
  progress {
    width: 96px;
    height: 6px;
    appearance: none;
  }
  progress::-webkit-progress-bar {
    border-radius: 3px;
    background: var(--line);
  }
  progress::-webkit-progress-value {
    border-radius: 3px;
    background: var(--accent-solid);
  }
</style>
