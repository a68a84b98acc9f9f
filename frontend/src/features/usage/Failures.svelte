<script lang="ts">
  import ListFilter from "@lucide/svelte/icons/list-filter";
  import { Usage, view } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import { attempt, toasts } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import { usage } from "@/state/usage.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import { figure } from "@/ui/format";
  import { openMenu } from "@/ui/menu.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Section from "@/ui/Section.svelte";
  import { ago, dateAndTime } from "@/ui/time";

  /** servers are those that have errors in the period. */
  const { period, servers }: { period: view.UsagePeriod; servers: view.ServerUsage[] } = $props();
  const AT_FIRST = 5;
  const sought = usage.sought;
  usage.sought = "";
  let chosen = $state(sought);
  let showAll = $state(false);
  const server = $derived(servers.some(({ name }) => name === chosen) ? chosen : "");
  const loaded = new Query(() => usage.after(() => Usage.Failures(period, server)));
  const failures = $derived(loaded.value ?? []);

  function chooseServer(event: Event): void {
    const choice = (name: string, label: string) => ({ label, checked: name === server, run: () => (chosen = name) });
    const each = servers.map(({ name, errors }) => choice(name, `${name} (${figure(errors)})`));
    openMenu(event, [choice("", "All servers"), ...each]);
  }

  async function openInWorkbench({ id, serverId, tool }: view.FailedCall): Promise<void> {
    const filled = await attempt(Usage.Arguments(period, id));
    if (!serverId || filled === undefined) return;
    ui.openWorkbench({ id: serverId, tool, arguments: filled || "{}" });
    if (!filled) toasts.current = { text: "Pi did not keep this call's arguments, since they were long." };
  }

  const isLoaded = $derived(loaded.value !== undefined);
  function showIfSought(section: HTMLElement): void {
    if (sought && isLoaded) section.scrollIntoView();
  }
</script>

<div {@attach showIfSought}>
  <Section title="Failed calls">
    <div class="row">
      <p class="grow muted small">The latest first, read from the session files now, with known secrets masked.</p>
      <Button small kind={server ? "plain" : "quiet"} icon={ListFilter} aria-haspopup="menu" onclick={chooseServer}
        >{server || "All servers"}</Button
      >
    </div>
    <ProblemBox problem={loaded.problem} />
    {#each showAll ? failures : failures.slice(0, AT_FIRST) as failure}
      <div class="failure row" data-failure={failure.label}>
        <div class="grow">
          <div class="row">
            <span class="server clip">{failure.server}</span>
            <code class="clip">{failure.label}</code>
            {#if failure.inScript}
              <Badge>in a script</Badge>
            {/if}
            <time class="muted small" datetime={failure.time} data-tip={dateAndTime(failure.time)}
              >{ago(failure.time, usage.now)}</time
            >
          </div>
          <pre class="toned" data-tone="danger" data-tip={failure.error}>{failure.error}</pre>
        </div>
        {#if failure.serverId}
          {const isConnected = $derived(feed.byId.get(failure.serverId)?.state === view.State.Connected)}
          <Button
            small
            disabled={!isConnected}
            data-tip={isConnected ? "Fills in the same arguments, and runs nothing" : "Its server is not connected"}
            onclick={() => openInWorkbench(failure)}
            >Open in workbench</Button
          >
        {/if}
      </div>
    {/each}
    {#if failures.length > AT_FIRST && !showAll}
      <div><Button small kind="quiet" onclick={() => (showAll = true)}>Show the latest {failures.length}</Button></div>
    {/if}
  </Section>
</div>

<style>
  .failure {
    gap: var(--s4);
  }
  .server {
    font-weight: 500;
  }
  time {
    flex: none;
  }
  pre {
    display: -webkit-box;
    overflow: hidden;
    margin-top: 2px;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
</style>
