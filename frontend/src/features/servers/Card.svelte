<script lang="ts">
  import { view } from "@/backend";
  import { STATES } from "@/state/cards";
  import { ui } from "@/state/ui.svelte";
  import { openMenu } from "@/ui/menu.svelte";
  import { cardMenu } from "./actions";
  import CardControls from "./CardControls.svelte";
  import CardCost from "./CardCost.svelte";
  import CardStatus from "./CardStatus.svelte";
  import CardTags from "./CardTags.svelte";
  import Chips from "./Chips.svelte";
  import StateDot from "./StateDot.svelte";
  import Subject from "./Subject.svelte";
  import { selection } from "./selection.svelte";
  import UseMark from "./UseMark.svelte";

  interface Props {
    card: view.Card;
    match: view.Match | undefined;
    wide: boolean;
    chipsWidth: number;
    /** Ticks the cards from the last one ticked to this. */
    onextend: (id: string) => void;
  }

  const { card, match, wide, chipsWidth, onextend }: Props = $props();
  const isOpen = $derived(ui.selected === card.id);
  const isTicked = $derived(selection.has(card.id));
  const tools = $derived(match?.chips ? match : card);
  const problemTone = $derived(card.state === view.State.Connected ? "warning" : STATES[card.state].tone);

  /** The whole card stands for its name, but for its other controls and for text that is being selected. */
  function onclick(event: MouseEvent): void {
    const control = event.target instanceof Element ? event.target.closest("button, input") : null;
    if (control && !control.matches(".name")) return;
    if (event.shiftKey) {
      getSelection()?.removeAllRanges();
      onextend(card.id);
    } else if (event.ctrlKey || event.metaKey) selection.toggle(card.id);
    else if (control || getSelection()?.isCollapsed) ui.selected = isOpen ? "" : card.id;
  }

  function oncontextmenu(event: MouseEvent): void {
    event.preventDefault();
    openMenu(event, cardMenu(card));
  }
</script>

<!-- The name's button takes the keys, and its clicks arrive here. -->
<!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions -->
<article
  class={{ wide, open: isOpen, ticked: isTicked, ticking: selection.isActive, off: !card.enabled }}
  aria-label={card.name}
  data-card={card.id}
  data-state={card.state}
  {onclick}
  {oncontextmenu}
>
  <div class="lead">
    <span class="dot"><StateDot state={card.state} /></span>
    <input
      type="checkbox"
      tabindex="-1"
      aria-label="Select {card.name}"
      checked={isTicked}
      onclick={(event) => (event.shiftKey && !isTicked ? onextend(card.id) : selection.toggle(card.id))}
    >
  </div>
  <div class="title row">
    <button type="button" class="name clip" aria-expanded={isOpen}>{card.name}</button>
    {#if wide}
      <Subject {card} />
    {/if}
    <CardTags {card} />
    <p class="about clip muted small">{card.description || card.title}</p>
  </div>
  {#if !wide}
    <div class="subject row"><Subject {card} /></div>
  {/if}
  <div class="tools">
    {#if card.problem}
      <p class="clip small">
        <span class="toned" data-tone={problemTone}>{card.problem.cause}</span>
        {#if card.problem.code === "server-exited"}
          <span class="muted">{card.problem.evidence}</span>
        {/if}
      </p>
    {:else if tools.chips}
      <Chips chips={tools.chips} total={tools.toolCount} width={chipsWidth} />
    {/if}
  </div>
  <div class="figures muted small">
    <UseMark name={card.name} />
    <CardCost {card} />
  </div>
  <div class="status small"><CardStatus {card} /></div>
  <div class="controls row"><CardControls {card} /></div>
</article>

<style>
  /* The height is fixed so that a change of state moves no other card. */
  article {
    position: relative;
    display: grid;
    grid-template:
      "lead title title controls" 26px
      ". subject figures figures" 19px
      ". tools tools status" 22px
      / 15px minmax(0, 1fr) auto 192px;
    align-content: center;
    align-items: center;
    column-gap: var(--s3);
    height: 77px;
    padding: 0 var(--s2) 0 14px;
    border-bottom: 1px solid var(--line);
  }
  .wide {
    grid-template:
      "lead title figures status controls" 24px
      ". tools figures status controls" 21px
      / 15px minmax(0, 1fr) 128px 100px auto;
    height: 58px;
  }
  article:is(:hover, :focus-within) {
    --attention: 1;
  }
  article:hover {
    background: var(--hover);
  }
  article:is(.open, .ticked) {
    background: color-mix(in srgb, var(--accent-soft) 55%, var(--surface));
  }
  article.open {
    box-shadow: inset 2px 0 var(--accent);
  }
  .lead {
    display: grid;
    grid-area: lead;
    place-items: center;
  }
  .lead > * {
    display: flex;
    grid-area: 1 / 1;
  }
  /* The box takes the dot's place under the pointer, and on every card once one is ticked. */
  .dot {
    pointer-events: none;
  }
  .lead input,
  :is(.lead:hover, .ticking) .dot {
    opacity: 0;
  }
  :is(.lead:hover, .ticking) input {
    opacity: 1;
  }
  .title {
    grid-area: title;
    overflow: hidden;
  }
  .name {
    flex: none;
    max-width: 70%;
    font-size: 13.5px;
    font-weight: 600;
    line-height: 24px;
    outline: none;
  }
  .name:focus-visible::after {
    position: absolute;
    inset: 0;
    outline: 2px solid var(--accent);
    outline-offset: -2px;
    content: "";
    pointer-events: none;
  }
  .off .name {
    color: var(--muted);
  }
  .about {
    flex: 1 1 0;
  }
  .subject {
    grid-area: subject;
  }
  .tools {
    grid-area: tools;
  }
  .figures,
  .status {
    display: flex;
    align-items: center;
    justify-content: end;
    column-gap: var(--s3);
    padding-right: 6px;
    font-variant-numeric: tabular-nums;
    line-height: 20px;
    white-space: nowrap;
  }
  .figures {
    grid-area: figures;
  }
  .status {
    grid-area: status;
    column-gap: var(--s2);
  }
  .wide :is(.figures, .status) {
    flex-direction: column;
    align-items: start;
    justify-content: center;
    padding: 0;
  }
  .wide .figures {
    align-items: end;
    padding-right: var(--s2);
  }
  .controls {
    grid-area: controls;
    justify-content: end;
    gap: 3px;
  }
</style>
