<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import EyeOff from "@lucide/svelte/icons/eye-off";
  import SearchX from "@lucide/svelte/icons/search-x";
  import Wrench from "@lucide/svelte/icons/wrench";
  import { tick } from "svelte";
  import { SvelteSet } from "svelte/reactivity";
  import { VList, type VListHandle } from "virtua/svelte";
  import { pi, Servers, view } from "@/backend";
  import { allows } from "@/state/cards";
  import { scopeCaption } from "@/state/scope";
  import { attempt, change } from "@/state/toasts.svelte";
  import { wantedTool } from "@/state/tool.svelte";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import Empty from "@/ui/Empty.svelte";
  import { exposureItems } from "@/ui/exposure";
  import { focusSoon } from "@/ui/focus";
  import { figure } from "@/ui/format";
  import { openMenu } from "@/ui/menu.svelte";
  import Search from "@/ui/Search.svelte";
  import ToolRow from "./ToolRow.svelte";

  const { card, details, where }: { card: view.Card; details: view.Details; where: view.Where } = $props();
  const tools = $derived(details.tools ?? []);
  let query = $state("");
  const selection = new SvelteSet<string>();
  const editable = $derived(allows(card, view.Action.Adjust));

  const shown = $derived.by(() => {
    const needle = query.trim().toLowerCase();
    const matching = needle
      ? tools.filter((tool) => `${tool.name} ${tool.description}`.toLowerCase().includes(needle))
      : tools;
    return card.changeCount > 0 ? matching.toSorted((a, b) => Number(!a.change) - Number(!b.change)) : matching;
  });
  const present = $derived(shown.filter((tool) => tool.change !== "removed").map((tool) => tool.name));
  // Only what the filter shows is acted on.
  const chosen = $derived(selection.size > 0 ? present.filter((name) => selection.has(name)) : []);
  const caption = (): string => scopeCaption(card, where);
  const news = $derived(
    [view.ToolChange.New, view.ToolChange.Changed, view.ToolChange.Removed]
      .map((kind) => ({ kind, count: tools.filter((tool) => tool.change === kind).length }))
      .filter(({ count }) => count > 0)
      .map(({ kind, count }) => `${count} ${kind}`)
      .join(", "),
  );

  let list = $state<VListHandle>();
  /** The tool that the pane was opened at. */
  let marked = $state<string>();

  $effect(() => {
    const wanted = wantedTool.current;
    if (wanted?.id !== card.id) return;
    wantedTool.current = undefined;
    void goTo(wanted.name);
  });

  async function goTo(name: string): Promise<void> {
    query = "";
    marked = name;
    await tick();
    const index = shown.findIndex((tool) => tool.name === name);
    if (index < 0) return;
    list?.scrollToIndex(index);
    focusSoon("[data-tool][aria-current=true] button");
  }

  function expose(names: string[], exposure: pi.Exposure): void {
    void change(Servers.Adjust(card.id, { where, rules: names.map((pattern) => ({ pattern, exposure })) }));
  }

  function hideDestructive(): void {
    void change(Servers.Adjust(card.id, { where, hideDestructive: true }));
  }

  function exposeSelection(exposure: pi.Exposure): void {
    expose(chosen, exposure);
    selection.clear();
  }

  function toggleAll(): void {
    if (chosen.length > 0) selection.clear();
    else for (const name of present) selection.add(name);
  }
</script>

{#if tools.length === 0}
  <Empty
    icon={Wrench}
    title="No tools"
    text={card.state === "connected"
      ? "The server is connected, and offers none."
      : "They appear when the server connects."}
  />
{:else}
  {#if news}
    <Callout banner tone="warning">
      <p>Since you last looked: {news}.</p>
      {#snippet actions()}
        <Button small onclick={() => attempt(Servers.Acknowledge(card.id, card.detailStamp))}>Acknowledge</Button>
      {/snippet}
    </Callout>
  {:else if card.lastSeen}
    <Callout banner><p class="muted">These tools are as last seen; the server is not connected.</p></Callout>
  {/if}
  <div class="bar row">
    <input
      type="checkbox"
      aria-label="Select all tools"
      disabled={!editable}
      checked={chosen.length > 0}
      indeterminate={chosen.length > 0 && chosen.length < present.length}
      onchange={toggleAll}
    >
    <Search label="Filter tools" results="[data-tool] input" bind:value={query} />
    {#if chosen.length > 0}
      <Button
        kind="primary"
        aria-haspopup="menu"
        onclick={(event) => openMenu(event, exposureItems(pi.Exposure.None, exposeSelection), caption())}
      >
        Set {figure(chosen.length)} to<ChevronDown size={13} />
      </Button>
    {:else if details.canHideDestructive && editable}
      <Button icon={EyeOff} onclick={hideDestructive}>Hide destructive tools</Button>
    {/if}
  </div>
  {#if shown.length > 0}
    <VList bind:this={list} data={shown} itemSize={93} bufferSize={60}>
      {#snippet children(tool)}
        <ToolRow
          {card}
          {tool}
          {caption}
          marked={tool.name === marked}
          selected={selection.has(tool.name)}
          onselect={() => selection.delete(tool.name) || selection.add(tool.name)}
          onexpose={(exposure) => expose([tool.name], exposure)}
        />
      {/snippet}
    </VList>
  {:else}
    <Empty icon={SearchX} title="No tool matches" />
  {/if}
{/if}

<style>
  .bar {
    gap: 10px;
    padding: var(--s2) var(--s4);
  }
</style>
