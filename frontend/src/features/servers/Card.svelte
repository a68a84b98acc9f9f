<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import type { Snippet } from "svelte";
  import { view } from "@/backend";
  import { allows, describeAccount, noteOn, STATES, scopeLabel } from "@/state/cards";
  import { savingsNotes } from "@/state/savings";
  import { exposeServer, scopeCaption } from "@/state/scope";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import ExposureSelect from "@/ui/ExposureSelect.svelte";
  import { counted, figure } from "@/ui/format";
  import { openMenu } from "@/ui/menu.svelte";
  import Switch from "@/ui/Switch.svelte";
  import { adjust, cardMenu, connectionAction, nextStep } from "./actions";
  import Chips from "./Chips.svelte";
  import FailingMark from "./FailingMark.svelte";
  import PlainKeyTag from "./PlainKeyTag.svelte";
  import StateDot from "./StateDot.svelte";
  import UseMark from "./UseMark.svelte";

  interface Props {
    card: view.Card;
    match: view.Match | undefined;
    wide: boolean;
    chipsWidth: number;
    /** What the server runs, and what that costs. */
    facts: Snippet<[view.Card]>;
  }

  const { card, match, wide, chipsWidth, facts }: Props = $props();
  const look = $derived(STATES[card.state]);
  const problemTone = $derived(card.state === view.State.Connected ? "warning" : look.tone);
  const step = $derived(nextStep(card));
  const connection = $derived(connectionAction(card));
  const note = $derived(noteOn(card) || (wide && card.account?.signedIn ? describeAccount(card.account) : ""));
  const locked = $derived(!allows(card, view.Action.Adjust));
  const tools = $derived(match?.chips ? match : card);

  const summary = $derived.by(() => {
    if (card.retrying) return "retrying";
    if (card.lastSeen && card.hold !== "user") return `${figure(card.toolCount)} last seen`;
    if (card.state !== "connected") return card.hold === "user" ? "by you" : "";
    if (card.exposure === "hidden" && card.exposedCount > 0) return `${figure(card.exposedCount)} still exposed`;
    const exposed = card.exposedCount < card.toolCount ? `${figure(card.exposedCount)} of ` : "";
    return exposed + counted(card.toolCount, "tool");
  });
</script>

<article
  class={{ wide, selected: ui.selected === card.id, off: !card.enabled }}
  aria-label={card.name}
  data-card={card.id}
  data-state={card.state}
>
  <div class="dot"><StateDot state={card.state} /></div>
  <div class="title row">
    <button
      type="button"
      class="name clip"
      aria-expanded={ui.selected === card.id}
      onclick={() => (ui.selected = ui.selected === card.id ? "" : card.id)}
    >
      {card.name}
    </button>
    <Badge tone={card.scope === "global" && !card.overridden ? "neutral" : "accent"}>{scopeLabel(card)}</Badge>
    {#if card.warnings}
      <button type="button" class="tag" title={card.warnings.join("\n")} onclick={() => ui.show(card.id, "config")}>
        <Badge tone="warning">{counted(card.warnings.length, "warning")}</Badge>
      </button>
    {/if}
    <FailingMark {card} />
    {#if card.changeCount > 0}
      <Badge tone="warning">{counted(card.changeCount, "tool change")}</Badge>
    {/if}
    {#if card.account?.signedIn}
      <span class="tag"><Badge tone="ok" title={describeAccount(card.account)}>signed in</Badge></span>
    {/if}
    {#if allows(card, view.Action.MoveKeys)}
      <PlainKeyTag {card} />
    {/if}
    {#if note}
      <span class="aside clip small toned" data-tone={card.lastGood ? "warning" : "neutral"} title={note}>{note}</span>
    {/if}
    {#if !wide && !note}
      <span class="aside grow clip muted small">{card.description}</span>
    {/if}
  </div>
  {#if wide}
    <p class="description clip muted small">{card.description}</p>
  {/if}
  <div class="target row">
    <div class="grow">{@render facts(card)}</div>
    <UseMark name={card.name} />
  </div>
  <div class="tools">
    {#if card.problem}
      <p class="problem clip small" title={card.problem.cause}>
        <span class="toned" data-tone={problemTone}>{card.problem.cause}</span>
        {#if card.problem.code === "server-exited"}
          <span class="muted">{card.problem.evidence}</span>
        {/if}
      </p>
    {:else if tools.chips}
      <Chips chips={tools.chips} total={tools.toolCount} width={chipsWidth} />
    {/if}
  </div>
  <div class="state small">
    <span class="word toned" data-tone={look.tone}>{look.label}</span>
    {#if step}
      <button type="button" class="step" onclick={step.run}>{step.label}</button>
    {:else if summary}
      <span class="muted">{summary}</span>
    {/if}
  </div>
  <div class="controls row">
    <Button
      small
      icon={connection.icon}
      label="{connection.label} {card.name}"
      disabled={connection.disabled}
      onclick={connection.run}
    />
    <ExposureSelect
      isServer
      subject={card.name}
      value={card.exposure}
      disabled={locked}
      notes={() => savingsNotes(card.id)}
      caption={() => scopeCaption(card)}
      onchange={(exposure) => exposeServer(card.id, exposure)}
    />
    <Switch
      label="Enable {card.name}"
      checked={card.enabled}
      disabled={locked}
      onchange={(enabled) => adjust(card, { enabled })}
    />
    <Button
      small
      icon={Ellipsis}
      label="More for {card.name}"
      aria-haspopup="menu"
      onclick={(event) => openMenu(event, cardMenu(card))}
    />
  </div>
</article>

<style>
  /* The height is fixed so that a change of state moves no other card. */
  article {
    position: relative;
    display: grid;
    grid-template:
      "dot title state controls" 22px
      ". target state controls" 19px
      ". tools state controls" 20px
      / 8px 1fr 96px auto;
    align-content: center;
    align-items: center;
    column-gap: var(--s3);
    height: 77px;
    padding: 0 var(--s3) 0 var(--s4);
    border-bottom: 1px solid var(--line);
  }
  .wide {
    grid-template:
      "dot title target state controls" 22px
      ". description tools state controls" 20px
      / 8px 4fr 5fr 96px auto;
    height: 62px;
  }
  article:hover {
    background: var(--hover);
  }
  article.selected {
    background: color-mix(in srgb, var(--accent-soft) 55%, var(--surface));
    box-shadow: inset 2px 0 var(--accent);
  }
  .dot {
    display: flex;
    grid-area: dot;
  }
  .title {
    grid-area: title;
    overflow: hidden;
  }
  .name {
    min-width: 24px;
    font-size: 13.5px;
    font-weight: 600;
    line-height: 24px;
    outline: none;
  }
  .name::after {
    position: absolute;
    inset: 0;
    content: "";
  }
  .name:focus-visible::after {
    outline: 2px solid var(--accent);
    outline-offset: -2px;
  }
  .off .name {
    color: var(--muted);
  }
  .tag {
    align-items: center;
    height: 24px;
    position: relative;
    display: flex;
    flex: none;
  }
  .aside {
    flex-shrink: 1000;
  }
  .description {
    grid-area: description;
  }
  .target {
    grid-area: target;
  }
  .tools {
    grid-area: tools;
  }
  .state {
    display: grid;
    grid-area: state;
    justify-items: start;
    line-height: 20px;
    white-space: nowrap;
  }
  .word {
    font-weight: 500;
  }
  .step {
    position: relative;
    height: 24px;
    padding: 0 var(--s2);
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--raised);
    font-weight: 500;
  }
  .step:hover {
    background: var(--sunken);
  }
  .controls {
    position: relative;
    grid-area: controls;
    gap: 6px;
  }
</style>
