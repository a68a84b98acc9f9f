<script lang="ts">
  import { flushSync } from "svelte";
  import { Preferences, Workspaces } from "@/backend";
  import { cardMenu, nextStep, toggle } from "@/features/servers/actions";
  import { allows } from "@/state/cards";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { attempt } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import { modal } from "@/ui/modal";
  import { COMMANDS, type Command, keysOf } from "./commands";
  import { rank } from "./ranking";

  const MOST_SHOWN = 40;
  const listId = $props.id();
  let query = $state("");
  let active = $state(0);

  const always: Command[] = [
    ...COMMANDS.filter(({ keys }) => !keys?.includes("Mod+K") && !keys?.includes("Escape")),
    ...feed.cards.map((card) => ({ subject: card.name, label: "Show", run: () => ui.enter(card.id) })),
  ];
  // These are many, so they appear only once something is typed.
  const onRequest: Command[] = [
    ...feed.cards.flatMap((card) =>
      [toggle(card), ...(allows(card, card.nextStep) ? [] : [nextStep(card)]), ...cardMenu(card)].flatMap((item) =>
        item && !item.disabled ? [{ subject: card.name, label: item.label, run: item.run }] : [],
      ),
    ),
    ...(feed.workspace.recent ?? []).map((path) => ({
      label: `Open ${tidyPath(path)}`,
      run: () => attempt(Workspaces.Open(path)),
    })),
    ...["light", "dark", ""].map((theme) => ({
      label: `Use the ${theme || "system"} theme`,
      run: () => attempt(Preferences.SetTheme(theme)),
    })),
  ];

  const matching = $derived(query.trim() ? rank([...always, ...onRequest], query) : always);
  const shown = $derived(matching.slice(0, MOST_SHOWN));

  function choose(command: Command | undefined): void {
    if (!command) return;
    flushSync(ui.close); // returns the focus first, so that the command can take it
    command.run();
  }

  function move(step: number): void {
    active = (active + step + shown.length) % Math.max(1, shown.length);
    document.getElementById(`${listId}-${active}`)?.scrollIntoView({ block: "nearest" });
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === "ArrowDown") move(1);
    else if (event.key === "ArrowUp") move(-1);
    else if (event.key === "Enter") choose(shown[active]);
    else return;
    event.preventDefault();
  }
</script>

<dialog
  aria-label="Command palette"
  {@attach modal(ui.close)}
  onclick={(event) => event.target === event.currentTarget && ui.close()}
>
  <input
    role="combobox"
    aria-label="Command"
    aria-expanded="true"
    aria-controls={listId}
    aria-activedescendant={shown[active] && `${listId}-${active}`}
    placeholder="Type a command or a server's name"
    spellcheck="false"
    data-autofocus
    bind:value={query}
    oninput={() => (active = 0)}
    {onkeydown}
  >
  <div id={listId} role="listbox" aria-label="Commands">
    {#each shown as command, index (index)}
      <button
        type="button"
        id="{listId}-{index}"
        class="row"
        role="option"
        tabindex="-1"
        aria-selected={index === active}
        onclick={() => choose(command)}
        onpointermove={() => (active = index)}
      >
        <span class="grow clip"
          ><span class="subject clip">{command.subject}</span>{command.subject && ": "}{command.label}</span
        >
        {#if command.keys}
          <kbd>{keysOf(command)}</kbd>
        {/if}
      </button>
    {/each}
  </div>
  {#if shown.length === 0}
    <p class="muted">Nothing matches.</p>
  {/if}
</dialog>

<style>
  dialog {
    width: 540px;
    margin: 14vh auto auto;
  }
  dialog input[role] {
    padding: 14px var(--s4);
    border: 0;
    border-bottom: 1px solid var(--line);
    border-radius: 0;
    background: none;
    font-size: 14px;
    outline: none;
  }
  div {
    max-height: min(340px, 56vh);
    padding: 6px;
    overflow: auto;
  }
  button {
    width: 100%;
    height: 32px;
    padding: 0 10px;
    border-radius: var(--radius);
  }
  .subject {
    display: inline-block;
    max-width: 55%;
    vertical-align: bottom;
  }
  [aria-selected="true"] {
    background: var(--accent-soft);
  }
  p {
    padding: 0 var(--s4) var(--s3);
  }
</style>
