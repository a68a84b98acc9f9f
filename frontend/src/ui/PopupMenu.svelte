<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import { flushSync } from "svelte";
  import { type MenuItem, menu } from "./menu.svelte";
  import { modal, rove } from "./modal";

  const { anchor, items, caption }: { anchor: DOMRect; items: MenuItem[]; caption: string } = $props();
  const GAP = 4;
  const EDGE = 8;

  function close(): void {
    menu.open = undefined;
  }

  function choose(item: MenuItem): void {
    const { run } = item;
    flushSync(close); // returns the focus first, so that a dialog can take it
    run();
  }

  function place(dialog: HTMLDialogElement): void {
    const { width, height } = dialog.getBoundingClientRect();
    const left = anchor.left + width < innerWidth - EDGE ? anchor.left : anchor.right - width;
    const top = anchor.bottom + height < innerHeight - EDGE ? anchor.bottom + GAP : anchor.top - height - GAP;
    dialog.style.inset = `${Math.max(EDGE, top)}px auto auto ${Math.max(EDGE, left)}px`;
    (
      dialog.querySelector<HTMLElement>("[aria-checked=true]") ?? dialog.querySelector<HTMLElement>("button:enabled")
    )?.focus();
  }
</script>

<dialog
  aria-label={caption || "Menu"}
  {@attach modal(close)}
  {@attach place}
  onclick={(event) => event.target === event.currentTarget && close()}
>
  {#if caption}
    <p class="muted small">{caption}</p>
  {/if}
  <div
    role="menu"
    tabindex="-1"
    onkeydown={(event) => rove(event, [...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled")])}
  >
    {#each items as item, index (index)}
      {const Icon = $derived(item.checked ? Check : item.icon)}
      {#if item.divided && index > 0}
        <hr>
      {/if}
      <button
        class={{ danger: item.danger }}
        type="button"
        role={item.checked === undefined ? "menuitem" : "menuitemradio"}
        aria-checked={item.checked}
        disabled={item.disabled}
        onclick={() => choose(item)}
        onpointermove={(event) => event.currentTarget.focus()}
      >
        <span class="icon"
          >{#if Icon}
            <Icon size={15} aria-hidden="true" />
          {/if}</span
        >
        <span class="row"
          ><span class="grow clip">{item.label}</span>{#if item.note}
            <span class="note small">{item.note}</span>
          {/if}</span
        >
        {#if item.detail}
          <span class="detail clip muted small">{item.detail}</span>
        {/if}
      </button>
    {/each}
  </div>
</dialog>

<style>
  dialog {
    min-width: 200px;
    max-width: 440px;
    max-height: calc(100vh - var(--s4));
    border-radius: 8px;
  }
  dialog::backdrop {
    background: none;
  }
  p {
    padding: 6px var(--s3);
    border-bottom: 1px solid var(--line);
  }
  div {
    padding: var(--s1);
  }
  button {
    display: grid;
    grid-template-columns: 16px 1fr;
    column-gap: var(--s2);
    width: 100%;
    padding: 5px var(--s3) 5px var(--s2);
    border-radius: 5px;
  }
  button:focus {
    background: var(--accent-soft);
    outline: none;
  }
  button:disabled {
    opacity: 0.45;
  }
  .icon {
    display: flex;
    align-self: center;
    color: var(--muted);
  }
  .danger,
  .danger .icon {
    color: var(--danger);
  }
  .note {
    color: var(--accent);
  }
  .detail {
    grid-column: 2;
  }
  hr {
    margin: var(--s1) 0;
    border: 0;
    border-top: 1px solid var(--line);
  }
</style>
