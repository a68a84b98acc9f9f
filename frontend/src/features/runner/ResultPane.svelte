<script lang="ts">
  import { Runner, view } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import { figure, MOD } from "@/ui/format";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import Body from "./Body.svelte";
  import type { Bench } from "./bench.svelte";
  import Confirm from "./Confirm.svelte";
  import Json from "./Json.svelte";
  import Keep from "./Keep.svelte";
  import Outcome from "./Outcome.svelte";
  import Panel from "./Panel.svelte";
  import { sizeOf, verdictOn } from "./verdict";

  const { card, bench }: { card: view.Card; bench: Bench } = $props();
  let mode = $state<"parts" | "raw">("parts");
  const outcome = $derived(bench.unconfirmed || bench.skipped ? undefined : bench.outcome);
  const hasRestarted = $derived(bench.outcome?.kind === view.RequestKind.Restart && !bench.outcome.problem);
  const call = $derived(bench.call);
  const isRaw = $derived(mode === "raw" && Boolean(outcome?.bytes));
  const raw = new Query(() => (outcome && isRaw ? Runner.Raw(outcome.id) : undefined));
  const verdict = $derived(outcome && verdictOn(outcome));
  const needsSignIn = $derived(card.state === view.State.NeedsAuth || outcome?.problem?.code === "sign-in-needed");
  const progress = $derived(call?.done ? `${call.done}${call.total ? ` of ${call.total}` : ""}` : "");
</script>

<Panel title="Result">
  {#snippet tools()}
    <span class="verdict row grow" role="status">
      {#if outcome && verdict}
        <Badge tone={verdict.tone}>{verdict.label}</Badge>
        <span class="clip muted">
          {figure(outcome.milliseconds)} ms{outcome.bytes ? ` · ${sizeOf(outcome.bytes)}` : ""} · {outcome.time}
        </span>
      {:else if bench.skipped}
        <Badge tone="warning">not run</Badge>
      {/if}
    </span>
    {#if outcome?.bytes}
      <Segmented
        label="Show the result as"
        value={mode}
        options={[
          { value: "parts", label: "Parts" },
          { value: "raw", label: "Raw" },
        ]}
        onchange={(chosen) => (mode = chosen)}
      />
    {/if}
  {/snippet}
  {#if outcome && isRaw}
    {const id = $derived(outcome.id)}
    <div class="caption">
      <Keep
        caption="as the server sent it"
        text={raw.value}
        fileName="result.json"
        save={(path) => Runner.SaveRaw(id, path)}
      />
    </div>
    <Json fills label="The result as JSON" text={raw.value ?? ""} />
  {:else}
    <Body label="What came back">
      {#if bench.unconfirmed}
        <Confirm {bench} call={bench.unconfirmed} />
      {:else if bench.waitingFor}
        <div class="waiting stack" role="status">
          <p class="wrap">{bench.waitingFor}… <span class="muted">{progress}</span></p>
          {#if call?.total}
            <progress aria-label="Progress" max={call.total} value={call.done}></progress>
          {/if}
          <p class="muted wrap">{call?.message}</p>
        </div>
      {:else if bench.skipped}
        <p>{hasRestarted ? "The server has restarted, but the request was not sent." : "The request was not sent."}</p>
        <p class="muted wrap">{bench.skipped}</p>
      {:else if outcome}
        {#if outcome.tool && outcome.tool !== ui.workbench.tool}
          <p class="muted small">From <code>{outcome.subject}</code></p>
        {/if}
        {#key outcome.id}
          <Outcome {outcome} onfollow={(link) => bench.follow(outcome, link)} />
        {/key}
      {:else if bench.problem ?? card.problem}
        <ProblemBox problem={bench.problem ?? card.problem} />
      {:else}
        <dl class="muted small">
          <dt>Run</dt>
          <dd><kbd>{MOD}Enter</kbd></dd>
          <dt>Restart and run</dt>
          <dd><kbd>{MOD}Shift+R</kbd></dd>
          <dt>Find a tool</dt>
          <dd><kbd>/</kbd></dd>
          <dt>Cancel, or go back</dt>
          <dd><kbd>Esc</kbd></dd>
        </dl>
      {/if}
      {#if needsSignIn}
        <div><Button onclick={() => ui.open({ kind: "sign-in", id: card.id })}>Sign in</Button></div>
      {/if}
    </Body>
  {/if}
</Panel>

<style>
  .verdict {
    gap: 6px;
  }
  .caption {
    padding: 0 var(--s3);
  }
  /* Most requests are over before this shows, so it does not flicker. */
  .waiting {
    gap: var(--s2);
    animation: appear 0s 150ms backwards;
  }
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
  progress {
    width: 100%;
    accent-color: var(--accent-solid);
  }
  dl {
    display: grid;
    grid-template-columns: auto auto;
    gap: 10px var(--s4);
    margin: auto;
    padding-bottom: var(--s5);
  }
  dd {
    text-align: end;
  }
</style>
