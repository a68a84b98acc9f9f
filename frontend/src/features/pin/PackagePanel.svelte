<script lang="ts">
  import { Pins, plan, view } from "@/backend";
  import { allows } from "@/state/cards";
  import { costOf, mebibytes, sampleWhileInView, seconds, versionOf } from "@/state/costs.svelte";
  import { packageActions } from "@/state/packages";
  import { newerVersion, pinFailures, STEP_WORDS, workOn } from "@/state/pins.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";

  /** A server's package, cost and pinning, for its side pane. */
  const { card }: { card: view.Card } = $props();
  const work = $derived(workOn(card.id));
  const cost = $derived(costOf(card));
  const figures = $derived(
    [
      card.startMs && `${card.http ? "Connects" : "Starts"} in ${seconds(card.startMs)}`,
      cost?.memory &&
        `${mebibytes(cost.memory)} in ${cost.processes === 1 ? "1 process" : `${cost.processes} processes`}`,
    ].filter(Boolean),
  );

  function explain({ pinning, runner }: view.ServerPackage): string {
    if (pinning === view.Pinning.Installed) return "Installed under Pi's agent folder, and started directly.";
    if (pinning === view.Pinning.Exact && !allows(card, view.Action.Pin)) return `${runner} is asked for this version.`;
    if (pinning === view.Pinning.Exact) return "Pin it to start it directly, without npx.";
    const installs = runner === view.PackageRunner.Npx && card.scope === plan.Scope.Global;
    const gain = installs ? "keeps this one, and starts it directly" : "writes this one in its arguments";
    return `${runner} may take a new version at any start. Pinning ${gain}.`;
  }
</script>

<section aria-label="Package" {@attach sampleWhileInView(card)}>
  {#if card.package}
    <div class="row">
      <code class="clip">{card.package.name}</code>
      <strong>{versionOf(card)}</strong>
      {#if card.package.pinning !== view.Pinning.Floating}
        <Badge tone="ok">pinned</Badge>
      {/if}
      {#if newerVersion(card)}
        <Badge tone="accent">{newerVersion(card)} available</Badge>
      {/if}
    </div>
  {/if}
  {#if figures.length > 0}
    <p>{figures.join(" · ")}</p>
  {/if}
  <p class="muted small">{card.package ? explain(card.package) : `It cannot be pinned. ${card.whyNoPin}`}</p>
  <ProblemBox problem={pinFailures.get(card.id)} />
  {#if work}
    <div class="actions row">
      <span class="grow" role="status">{STEP_WORDS[work.step]}…</span>
      <Button small onclick={() => Pins.Cancel(card.id)}>Cancel</Button>
    </div>
  {:else if card.package}
    <div class="actions row">
      {#each packageActions(card) as action (action.label)}
        <Button small icon={action.icon} onclick={action.run}>{action.label}</Button>
      {/each}
    </div>
  {/if}
</section>

<style>
  section {
    display: grid;
    gap: var(--s1);
    padding: var(--s3);
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  strong {
    flex: none;
    font-weight: 600;
  }
  .actions {
    margin-top: var(--s1);
  }
</style>
