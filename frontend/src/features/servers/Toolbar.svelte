<script lang="ts">
  import CircleArrowUp from "@lucide/svelte/icons/circle-arrow-up";
  import FileJson from "@lucide/svelte/icons/file-braces";
  import ListFilter from "@lucide/svelte/icons/list-filter";
  import Plus from "@lucide/svelte/icons/plus";
  import RefreshCw from "@lucide/svelte/icons/refresh-cw";
  import { Feed, plan, view } from "@/backend";
  import { allows, STATES } from "@/state/cards";
  import { feed } from "@/state/feed.svelte";
  import { attempt } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import { openConfig } from "@/state/workspace";
  import Button from "@/ui/Button.svelte";
  import IconButton from "@/ui/IconButton.svelte";
  import { openMenu } from "@/ui/menu.svelte";
  import Search from "@/ui/Search.svelte";
  import SortButton from "./SortButton.svelte";
  import { selection } from "./selection.svelte";

  const { shown }: { shown: view.Card[] } = $props();
  const { Connected, Connecting, NeedsAuth, Disconnected, Failed, Disabled } = view.State;
  const STATE_ORDER = [Connected, Connecting, NeedsAuth, Disconnected, Failed, Disabled];

  function chooseFilter(event: Event): void {
    const choice = (filter: view.State | "all", label: string) => ({
      label: `${label} (${feed.cards.filter((card) => filter === "all" || card.state === filter).length})`,
      checked: ui.filter === filter,
      run: () => (ui.filter = filter),
    });
    openMenu(event, [choice("all", "All states"), ...STATE_ORDER.map((state) => choice(state, STATES[state].label))]);
  }

  function chooseFile(event: Event): void {
    openMenu(event, [
      { label: "Open main mcp.json", icon: FileJson, run: () => openConfig(plan.Scope.Global) },
      {
        label: "Open project mcp.json",
        icon: FileJson,
        disabled: !feed.workspace.path,
        run: () => openConfig(plan.Scope.Project),
      },
    ]);
  }
</script>

<div class={["toolbar row", { selecting: selection.isActive }]}>
  <Search main label="Search servers and tools" results="[data-card] button" bind:value={ui.query} />
  {#if selection.isActive}
    {#if ui.filter !== "all"}
      <IconButton lit icon={ListFilter} label="Only: {STATES[ui.filter].label}" opensMenu onclick={chooseFilter} />
    {/if}
    {#await import("./SelectionBar.svelte") then { default: SelectionBar }}
      <SelectionBar {shown} />
    {/await}
  {:else}
    <Button kind={ui.filter === "all" ? "quiet" : "plain"} icon={ListFilter} aria-haspopup="menu" onclick={chooseFilter}
      >{ui.filter === "all" ? "All states" : STATES[ui.filter].label}</Button
    >
    <SortButton />
    <span class="grow"></span>
    {#if feed.cards.some((card) => allows(card, view.Action.Update))}
      <IconButton icon={CircleArrowUp} label="Check for updates" onclick={() => ui.open({ kind: "updates" })} />
    {/if}
    <IconButton icon={RefreshCw} label="Refresh" onclick={() => attempt(Feed.Refresh())} />
    <Button kind="quiet" icon={FileJson} aria-haspopup="menu" onclick={chooseFile}>Open mcp.json</Button>
    <Button onclick={() => ui.open({ kind: "import" })}>Import</Button>
    <Button kind="primary" icon={Plus} onclick={() => ui.open({ kind: "editor", id: "" })}>Add server</Button>
  {/if}
</div>

<style>
  .toolbar {
    padding: var(--s2) var(--s3);
    border-bottom: 1px solid var(--line);
  }
  .selecting {
    background: color-mix(in srgb, var(--accent-soft) 55%, var(--surface));
  }
  .grow {
    flex: 0 1 auto;
    margin-left: auto;
  }
</style>
