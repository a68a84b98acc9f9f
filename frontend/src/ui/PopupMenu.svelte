<script lang="ts">
  import Check from "@lucide/svelte/icons/check";
  import { DropdownMenu } from "bits-ui";
  import { flushSync, tick } from "svelte";
  import { type MenuItem, menu, type OpenMenu } from "./menu.svelte";
  import { modal } from "./modal";

  const { open }: { open: OpenMenu } = $props();

  const GAP = 4;
  const MARGIN = 8;
  let height = $state(0);
  const hasMarks = $derived(open.items.some((item) => item.icon || item.checked !== undefined));

  // A menu with no room below or above its anchor goes beside it, where it may use the window's whole height.
  const side = $derived.by(() => {
    const room = Math.max(innerHeight - open.anchor.bottom, open.anchor.top) - GAP - MARGIN;
    return height > room ? "right" : "bottom";
  });

  function close(): void {
    menu.open = undefined;
  }

  function choose({ run }: MenuItem): void {
    flushSync(close); // returns the focus first, so that a dialog can take it
    run();
  }

  /** A right click outside the menu closes it, and is meant for what lies there. */
  function passOn(event: MouseEvent): void {
    event.preventDefault();
    if (event.target !== event.currentTarget) return;
    flushSync(close);
    document.elementFromPoint(event.clientX, event.clientY)?.dispatchEvent(new MouseEvent(event.type, event));
  }

  async function focusFirstChoice(event: Event): Promise<void> {
    event.preventDefault();
    await tick(); // nothing in the dialog can take the focus until it is shown
    const list = document.querySelector("[role=menu]");
    const first = list?.querySelector<HTMLElement>("[aria-checked=true]") ?? list?.querySelector("button:enabled");
    if (first instanceof HTMLElement) first.focus({ preventScroll: true });
  }
</script>

<!-- The dialog covers the window unseen. It lifts the menu above any other dialog, and takes a click outside it. -->
<dialog
  aria-label={open.caption || "Menu"}
  {@attach modal(close)}
  onclick={(event) => event.target === event.currentTarget && close()}
  oncontextmenu={passOn}
>
  <DropdownMenu.Root open>
    <DropdownMenu.Content
      customAnchor={{ getBoundingClientRect: () => open.anchor }}
      {side}
      align="start"
      sticky="always"
      sideOffset={GAP}
      collisionPadding={MARGIN}
      strategy="fixed"
      preventScroll={false}
      interactOutsideBehavior="ignore"
      escapeKeydownBehavior="ignore"
      onOpenAutoFocus={focusFirstChoice}
      onCloseAutoFocus={(event) => event.preventDefault()}
    >
      {#snippet child({ wrapperProps, props })}
        <div {...wrapperProps}>
          <div class="panel" style:max-height="calc(100vh - {2 * MARGIN}px)" bind:offsetHeight={height}>
            {#if open.caption}
              <p class="muted small">{open.caption}</p>
            {/if}
            <div {...props} class={["items", { plain: !hasMarks }]}>
              {#each open.items as item, index (index)}
                {#if item.divided && index > 0}
                  <hr>
                {/if}
                <DropdownMenu.Item disabled={item.disabled} closeOnSelect={false} onSelect={() => choose(item)}>
                  {#snippet child({ props })}
                    {const Icon = $derived(item.checked ? Check : item.icon)}
                    <button
                      {...props}
                      class={{ danger: item.danger }}
                      type="button"
                      role={item.checked === undefined ? "menuitem" : "menuitemradio"}
                      aria-checked={item.checked}
                      disabled={item.disabled}
                    >
                      <span class="icon"
                        >{#if Icon}
                          <Icon size={15} />
                        {/if}</span
                      >
                      <span class="row"
                        ><span class="grow clip">{item.label}</span>{#if item.note}
                          <span class="note small">{item.note}</span>
                        {/if}</span
                      >
                      {#if item.detail}
                        <span class="detail wrap muted small">{item.detail}</span>
                      {/if}
                    </button>
                  {/snippet}
                </DropdownMenu.Item>
              {/each}
            </div>
          </div>
        </div>
      {/snippet}
    </DropdownMenu.Content>
  </DropdownMenu.Root>
</dialog>

<style>
  dialog {
    width: 100vw;
    max-width: none;
    height: 100vh;
    max-height: none;
    overflow: hidden;
    border-radius: 0;
    background: none;
    box-shadow: none;
  }
  dialog::backdrop {
    background: none;
  }
  .panel {
    min-width: 200px;
    max-width: 440px;
    overflow: auto;
    border-radius: 8px;
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  p {
    padding: 6px var(--s3);
    border-bottom: 1px solid var(--line);
  }
  .items {
    padding: var(--s1);
  }
  button {
    display: grid;
    grid-template-columns: 16px 1fr;
    column-gap: var(--s2);
    width: 100%;
    padding: 4px var(--s3) 4px var(--s2);
    border-radius: 5px;
  }
  .plain button {
    grid-template-columns: 0 1fr;
    column-gap: 0;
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
