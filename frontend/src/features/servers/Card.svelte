<script lang="ts">
  import { view } from "@/backend";
  import { STATES } from "@/state/cards";
  import { ui } from "@/state/ui.svelte";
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
    /** It is shown only because it was added while the list was narrowed. */
    isNewcomer: boolean;
    wide: boolean;
    /** Of the column that holds its name and its tools. */
    mainWidth: number;
    /** Ticks the cards from the last one ticked to this. */
    onextend: (id: string) => void;
    /** Opens the menu of a right click. */
    onmenu: (event: MouseEvent, card: view.Card) => void;
  }

  const { card, match, isNewcomer, wide, mainWidth, onextend, onmenu }: Props = $props();
  const isOpen = $derived(ui.selected === card.id);
  const isTicked = $derived(selection.has(card.id));
  const tools = $derived(match?.chips ? match : card);
  const problemTone = $derived(card.state === view.State.Connected ? "warning" : STATES[card.state].tone);
  const about = $derived(card.description || (card.title.toLowerCase() === card.name.toLowerCase() ? "" : card.title));

  const NAME_CHAR_WIDTH = 7.6;
  const SUBJECT_WIDTH = 130;
  // Where the name shares their line, it gives way down to half of it.
  const besideName = $derived(wide ? Math.min((card.name.length + 1) * NAME_CHAR_WIDTH, mainWidth / 2) : 0);
  const roomForTags = $derived(mainWidth - besideName - SUBJECT_WIDTH);

  let nameButton: HTMLButtonElement;

  /** The whole card stands for its name, but for its other controls and for text that is being selected. */
  function onclick(event: MouseEvent): void {
    const control = event.target instanceof Element ? event.target.closest("button, input") : null;
    if (control && !control.matches(".name")) return;
    if (event.shiftKey) getSelection()?.removeAllRanges();
    if (!control && getSelection()?.type === "Range") return;
    nameButton.focus({ preventScroll: true });
    if (event.shiftKey) onextend(card.id);
    else if (event.ctrlKey || event.metaKey) selection.toggle(card.id);
    else ui.selected = isOpen ? "" : card.id;
  }

  function oncontextmenu(event: MouseEvent): void {
    nameButton.focus({ preventScroll: true }); // the menu gives the focus back to it
    onmenu(event, card);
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
  <div class="head">
    <button type="button" class="name clip" aria-expanded={isOpen} bind:this={nameButton}>{card.name}</button>
    <div class="kind">
      <Subject {card} />
      <CardTags {card} {isNewcomer} room={roomForTags} />
    </div>
    <p class="about clip muted small">{about}</p>
  </div>
  <div class="foot">
    <div class="tools">
      {#if card.problem}
        <p class="clip small">
          <span class="toned" data-tone={problemTone}>{card.problem.cause}</span>
          {#if card.problem.code === "server-exited"}
            <span class="muted">{card.problem.evidence}</span>
          {/if}
        </p>
      {:else if tools.chips}
        <Chips chips={tools.chips} total={tools.toolCount} width={mainWidth} isOff={!card.enabled} />
      {/if}
    </div>
    <div class="status small"><CardStatus {card} /></div>
  </div>
  <div class="figures muted small">
    <UseMark name={card.name} />
    <CardCost {card} />
  </div>
  <div class="controls row"><CardControls {card} /></div>
</article>

<style>
  /* The height is fixed so that a change of state moves no other card. */
  article {
    position: relative;
    display: grid;
    grid-template:
      "lead head controls" 26px
      ". head figures" 19px
      ". foot foot" 22px
      / 15px minmax(0, 1fr) minmax(192px, max-content);
    align-content: center;
    align-items: center;
    column-gap: var(--s3);
    height: var(--row-height);
    padding: 0 var(--s2) 0 14px;
    border-bottom: 1px solid var(--line);
  }
  .wide {
    grid-template:
      "lead head figures status controls" 24px
      ". tools figures status controls" 21px
      / 15px minmax(0, 1fr) auto 100px auto;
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
  .head {
    display: grid;
    grid-area: head;
    grid-template: "name about" 26px "kind kind" 19px / minmax(0, max-content) minmax(0, 1fr);
    align-items: center;
    column-gap: var(--s2);
  }
  .wide .head {
    grid-template: "name kind about" 24px / minmax(0, max-content) minmax(0, max-content) minmax(0, 1fr);
  }
  .kind {
    display: flex;
    grid-area: kind;
    align-items: center;
    gap: 0 var(--s2);
    height: 24px;
    overflow: hidden;
  }
  .name {
    grid-area: name;
    font-size: 13.5px;
    font-weight: 600;
    line-height: 24px;
    outline: none;
  }
  :global([data-using-keys]) .name:focus::after {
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
  /* With less than 60px of room the width is negative, so no stump of a word is shown. */
  .about {
    grid-area: about;
    width: min(100%, (100% - 60px) * 999);
  }
  /* Its tools or its problem take all that its state leaves of their line. */
  .foot {
    display: flex;
    grid-area: foot;
    align-items: center;
    gap: var(--s3);
  }
  .wide .foot {
    display: contents;
  }
  .tools {
    flex: 1;
    grid-area: tools;
  }
  .figures,
  .status {
    display: flex;
    align-items: center;
    justify-content: end;
    column-gap: var(--s3);
    padding-right: 6px;
    line-height: 20px;
    white-space: nowrap;
  }
  .figures {
    grid-area: figures;
    font-variant-numeric: tabular-nums;
  }
  .status {
    flex: none;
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
  .wide .figures > :global(*) {
    min-width: 120px;
    text-align: end;
  }
  .controls {
    grid-area: controls;
    justify-content: end;
    gap: 5px;
  }
</style>
