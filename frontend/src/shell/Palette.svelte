<script lang="ts">
  import Wrench from "@lucide/svelte/icons/wrench";
  import { flushSync } from "svelte";
  import type { HTMLButtonAttributes } from "svelte/elements";
  import { Feed, Preferences, type view, Workspaces } from "@/backend";
  import { nextStep, toggle } from "@/features/servers/actions";
  import { cardMenu } from "@/features/servers/menu";
  import { Query } from "@/state/async.svelte";
  import { allows } from "@/state/cards";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { attempt } from "@/state/toasts.svelte";
  import { showTool } from "@/state/tool.svelte";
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
  // The others are many, so they appear only once something is typed.
  const all: Command[] = [
    ...always,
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

  const commands = $derived((query.trim() ? rank(all, query) : always).slice(0, MOST_SHOWN));

  // Tools come from the backend a moment later. They follow the commands, so that nothing moves as they arrive.
  const found = new Query(() => {
    const asked = query;
    return asked.trim() ? Feed.FindTools(asked).then((tools) => ({ asked, tools })) : undefined;
  });
  const tools = $derived(found.value?.tools ?? []);
  const isSettled = $derived(!query.trim() || found.value?.asked === query || found.problem !== undefined);
  const shown = $derived([...commands, ...tools.map(commandFor)]);

  // Enter may come before the tools do. It then waits for them, rather than take one that an earlier query found.
  let hasEntered = $state(false);
  $effect(() => {
    if (!hasEntered || !isSettled) return;
    hasEntered = false;
    queueMicrotask(() => choose(shown[active]));
  });

  function commandFor({ cardId, name, label }: view.FoundTool): Command {
    return { label, run: () => showTool(cardId, name) };
  }

  function enter(): void {
    if (active < commands.length) choose(commands[active]);
    else hasEntered = true;
  }

  function restart(): void {
    active = 0;
    hasEntered = false;
  }

  function choose(command: Command | undefined): void {
    if (!command) return;
    flushSync(ui.close); // returns the focus first, so that the command can take it
    command.run();
  }

  function optionAt(index: number): HTMLButtonAttributes {
    return {
      id: `${listId}-${index}`,
      tabindex: -1,
      onclick: () => choose(shown[index]),
      onpointermove: () => (active = index),
    };
  }

  function move(step: number): void {
    active = (active + step + shown.length) % Math.max(1, shown.length);
    document.getElementById(`${listId}-${active}`)?.scrollIntoView({ block: "nearest" });
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === "ArrowDown") move(1);
    else if (event.key === "ArrowUp") move(-1);
    else if (event.key === "Enter") enter();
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
    placeholder="Find a command, a server or a tool"
    spellcheck="false"
    data-autofocus
    bind:value={query}
    oninput={restart}
    {onkeydown}
  >
  <div id={listId} class="list" role="listbox" aria-label="Commands" aria-busy={!isSettled}>
    {#each commands as command, index (index)}
      <button type="button" class="row" role="option" aria-selected={index === active} {...optionAt(index)}>
        <span class="grow clip"
          ><span class="subject clip">{command.subject}</span>{command.subject && ": "}{command.label}</span
        >
        {#if command.keys}
          <kbd>{keysOf(command)}</kbd>
        {/if}
      </button>
    {/each}
    {#if tools.length > 0}
      <div class="heading muted small" aria-hidden="true">Tools</div>
    {/if}
    {#each tools as tool, offset (offset)}
      {const index = $derived(commands.length + offset)}
      <button type="button" class="row" role="option" aria-selected={index === active} {...optionAt(index)}>
        <Wrench size={13} />
        <code class="tool clip">{tool.label}</code>
        <span class="grow clip muted small">{tool.description}</span>
        <span class="server clip small">{tool.server}</span>
      </button>
    {/each}
  </div>
  {#if shown.length === 0}
    <p class="muted">{isSettled ? "Nothing matches." : "Looking…"}</p>
  {/if}
</dialog>

<style>
  dialog {
    width: 600px;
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
  .list {
    max-height: min(400px, 56vh);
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
  .heading {
    padding: 6px 10px var(--s1);
    font-weight: 500;
  }
  .tool {
    flex: none;
    max-width: 50%;
  }
  .server {
    flex: none;
    max-width: 25%;
  }
  [aria-selected="true"] {
    background: var(--accent-soft);
  }
  p {
    padding: 0 var(--s4) var(--s3);
  }
</style>
