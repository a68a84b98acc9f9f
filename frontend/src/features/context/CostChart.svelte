<script lang="ts">
  import type { view } from "@/backend";
  import { feed } from "@/state/feed.svelte";
  import { savingsNotes } from "@/state/savings";
  import { exposeServer, scopeCaption } from "@/state/scope";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import ExposureSelect from "@/ui/ExposureSelect.svelte";
  import { figure } from "@/ui/format";

  const { servers }: { servers: view.ServerCost[] } = $props();
  const AT_FIRST = 30;
  let showAll = $state(false);
  const longest = $derived(Math.max(1, ...servers.map((server) => server.tokens + server.onDemand)));
</script>

<div class="chart">
  {#each showAll ? servers : servers.slice(0, AT_FIRST) as server (server.id)}
    <div class="server" data-server={server.name}>
      {#if server.id}
        <button type="button" class="clip" onclick={() => ui.show(server.id, "tools")}>{server.name}</button>
      {:else}
        <span class="clip muted">Pi's resource tools</span>
      {/if}
      <div class="bar" role="img" aria-label="{server.tokens} tokens declared, {server.onDemand} on demand">
        <span class="declared" style:width="{(100 * server.tokens) / longest}%"></span>
        <span class="on-demand" style:width="{(100 * server.onDemand) / longest}%"></span>
      </div>
      <span class={["figure", { muted: server.tokens === 0 }]}>{figure(server.tokens)}</span>
      <span class="figure muted small">{server.onDemand > 0 ? `+${figure(server.onDemand)}` : ""}</span>
      {#if server.id}
        <ExposureSelect
          isServer
          subject={server.name}
          value={server.exposure}
          disabled={server.id.startsWith("extension:")}
          notes={() => savingsNotes(server.id)}
          caption={() => scopeCaption(feed.byId.get(server.id))}
          onchange={(exposure) => exposeServer(server.id, exposure)}
        />
      {/if}
    </div>
  {/each}
  {#if servers.length > AT_FIRST && !showAll}
    <Button small kind="quiet" onclick={() => (showAll = true)}>Show all {servers.length}</Button>
  {/if}
</div>
<p class="legend row muted small">
  <span class="declared"></span>Declared in every request
  <span class="on-demand"></span>+ Paid only when the model looks a tool up
</p>

<style>
  .chart {
    display: grid;
    grid-template-columns: minmax(0, max-content) minmax(80px, 1fr) 48px 48px 96px;
    column-gap: var(--s3);
  }
  .server {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: center;
    height: 32px;
  }
  button {
    font-weight: 500;
    line-height: 26px;
  }
  button:hover {
    color: var(--accent);
  }
  .bar {
    display: flex;
    width: fit-content;
    min-width: 100%;
    height: 10px;
  }
  .declared,
  .on-demand {
    border-radius: 2px;
    background: var(--accent-solid);
  }
  .on-demand {
    background: var(--line-strong);
  }
  .figure {
    font-variant-numeric: tabular-nums;
    text-align: end;
  }
  .legend span {
    flex: none;
    width: 10px;
    height: 10px;
  }
  .legend span + span {
    margin-left: var(--s3);
  }
</style>
