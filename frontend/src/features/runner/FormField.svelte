<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import Plus from "@lucide/svelte/icons/plus";
  import X from "@lucide/svelte/icons/x";
  import { tick } from "svelte";
  import { view } from "@/backend";
  import Button from "@/ui/Button.svelte";
  import IconButton from "@/ui/IconButton.svelte";
  import { openMenu } from "@/ui/menu.svelte";
  import Children from "./Children.svelte";
  import Control from "./Control.svelte";
  import { emptiesOf, holdsFields, inputAt, placeholderOf, type Sheet, shapeOf } from "./fields";

  interface Props {
    sheet: Sheet;
    input: view.Input;
    value: view.Value;
    /** The way to it, as view.Fault gives it. */
    at: string;
    /** The same in names, which is what a screen reader calls it. */
    path: string;
    label: string;
    required?: boolean;
    /** Says something of an item or an undeclared member, which has no description. */
    note?: string;
    onchange: (value: view.Value) => void;
    /** Only an item, or a member that the schema does not declare, can be removed. The latter can be renamed too. */
    onremove?: () => void;
    onrename?: (key: string) => void;
  }

  const {
    sheet,
    input,
    value,
    at,
    path,
    label,
    required = false,
    note,
    onchange,
    onremove,
    onrename,
  }: Props = $props();
  const { None, Given, Null, Raw } = view.ValueMode;
  const id = $props.id();
  let root = $state<HTMLElement>();
  let isTyping = $state(false);
  const name = $derived(path || label);
  const shape = $derived(shapeOf(sheet, input, value));
  const isGroup = $derived(holdsFields(shape) && value.mode !== Raw);
  const isUnchosen = $derived(Boolean(input.shapes) && isGroup && value.mode !== Given);
  const facts = $derived(onremove ? "" : [input.type, shape.limits].filter(Boolean).join(", "));
  const description = $derived(onremove && !input.shapes ? note : input.description || shape.description);
  const fault = $derived.by(() => {
    const isFinished = value.mode === Null || (Boolean(value.text) && !isTyping);
    return sheet.submitted || isFinished ? sheet.faults.get(at) : undefined;
  });

  function set(changed: view.Value): void {
    onchange({ ...changed, shape: value.shape });
  }

  /** Clearing a member leaves it out. An item cannot be left out, so it is then empty. */
  function type(text: string): void {
    if (text) set({ mode: value.mode === Raw ? Raw : Given, text });
    else set({ mode: onremove ? Given : None });
  }

  function chooseShape(choice: string): void {
    const index = Number(choice);
    const chosen = shapeOf(sheet, input, { ...value, shape: index });
    const hasNothingToType = holdsFields(chosen) || chosen.options?.length === 1;
    const isGiven = choice !== "" && (hasNothingToType || onremove);
    onchange({ ...(isGiven ? chosen.blank : { mode: None }), shape: index });
  }

  async function give(): Promise<void> {
    const item = inputAt(sheet, shape.leading?.[0] ?? shape.rest).blank;
    set(shape.kind === view.InputKind.List ? { mode: Given, items: [item] } : shape.blank);
    await tick();
    root?.querySelector<HTMLElement>(".nested :is(input, textarea, select, .add button)")?.focus();
  }
</script>

<div
  class={["field", { isItem: onremove && !onrename }]}
  data-at={at}
  bind:this={root}
  onfocusin={() => (isTyping = true)}
  onfocusout={() => (isTyping = false)}
>
  <div class="name">
    {#if onrename}
      <input
        class="mono"
        aria-label="Name of {name}"
        placeholder="name"
        spellcheck="false"
        value={value.key ?? ""}
        oninput={(event) => onrename(event.currentTarget.value)}
      >
    {:else}
      <span class="label mono wrap"
        >{label}{#if required}
          <span class="star" data-tip="required">*</span>
        {/if}</span
      >
      <span class="facts clip muted">{facts}</span>
    {/if}
  </div>
  <div class="value">
    {#if input.shapes}
      <select
        class={{ muted: isUnchosen }}
        aria-label="Shape of {name}"
        bind:value={() => (isUnchosen ? "" : String(value.shape ?? 0)), chooseShape}
      >
        <option value="" disabled={Boolean(onremove) || !at}>{value.mode === Null ? "null" : "Not set"}</option>
        {#each input.shapes as { label }, index}
          <option value={String(index)}>{label}</option>
        {/each}
      </select>
    {/if}
    {#if !isGroup}
      <Control
        label={name}
        {sheet}
        input={shape}
        {value}
        {required}
        placeholder={placeholderOf(input, shape, value)}
        isInvalid={Boolean(fault)}
        describedBy={fault || description ? `${id}-note` : undefined}
        ontype={type}
        onchange={set}
      />
    {:else if value.mode !== Given && !input.shapes}
      <div class="absent row small muted">
        <Button small icon={Plus} aria-label="Give {name}" onclick={give}>
          {shape.kind === view.InputKind.List ? "Add an item" : "Fill it in"}
        </Button>
        <span class="clip">{placeholderOf(input, shape, value)}</span>
      </div>
    {/if}
    {#if fault || description}
      <p
        id="{id}-note"
        class="small toned wrap"
        data-tone={fault ? "danger" : "neutral"}
        data-faulty={(isGroup && Boolean(fault)) || undefined}
        tabindex="-1"
      >
        {fault ?? description}
      </p>
    {/if}
  </div>
  {#if at}
    <div class="actions">
      {#if onremove}
        <IconButton small icon={X} label="Remove {name}" onclick={onremove} />
      {/if}
      <IconButton
        small
        icon={Ellipsis}
        label="Empty or null for {name}"
        opensMenu
        onclick={(event) => openMenu(event, emptiesOf(shape, !onremove, set))}
      />
    </div>
  {/if}
  {#if isGroup && value.mode === Given}
    <fieldset class="nested" aria-label={name}>
      <Children {sheet} input={shape} {value} {at} {path} {onchange} />
    </fieldset>
  {/if}
</div>

<style>
  /* Each level of nesting takes its indent from the names, so the controls of all levels line up. */
  .field {
    display: grid;
    grid-template: "name value actions" auto "nested nested nested" auto / minmax(64px, 1fr) 56cqw 26px;
    margin-right: calc(-1 * var(--s2));
  }
  .name {
    display: flex;
    flex-direction: column;
    grid-area: name;
    align-self: start;
    justify-content: center;
    min-height: 30px;
    padding-right: var(--s2);
    line-height: 15px;
  }
  .label {
    font-weight: 600;
  }
  .star {
    color: var(--accent);
  }
  .facts {
    font-size: 11px;
  }
  .value {
    display: flex;
    flex-direction: column;
    grid-area: value;
    justify-content: center;
    gap: var(--s1);
    margin-right: 2px;
  }
  select {
    text-overflow: ellipsis;
  }
  .actions {
    display: flex;
    grid-area: actions;
    padding-top: 2px;
  }
  .field:not(:hover, :focus-within) > .actions {
    opacity: 0.6;
  }
  .field:has(> .actions > :global(:nth-child(2))) {
    grid-template-columns: minmax(64px, 1fr) calc(56cqw - 26px) 52px;
  }
  .field.isItem:has(> .actions) {
    grid-template-columns: auto 1fr 52px;
  }
  .isItem > .name .label {
    color: var(--muted);
    font-weight: 400;
  }
  .nested {
    grid-area: nested;
    margin: var(--s1) var(--s2) 0 2px;
    padding: 0 0 0 10px;
    border: 0;
    border-left: 1px solid var(--line-strong);
  }
  @container (width < 340px) {
    .field:not(.isItem, :has(> .name input)) {
      grid-template: "name actions" auto "value value" auto "nested nested" auto / 1fr 26px;
    }
    .field:not(.isItem, :has(> .name input)) > .value {
      margin-right: var(--s2);
    }
    .name {
      flex-flow: row wrap;
      place-content: center start;
      align-items: baseline;
      gap: 0 6px;
    }
  }
</style>
