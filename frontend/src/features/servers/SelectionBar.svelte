<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import X from "@lucide/svelte/icons/x";
  import type { view } from "@/backend";
  import Button from "@/ui/Button.svelte";
  import { figure } from "@/ui/format";
  import IconButton from "@/ui/IconButton.svelte";
  import { type MenuItem, openMenu } from "@/ui/menu.svelte";
  import { selectionActions } from "./batch";
  import { selection } from "./selection.svelte";

  /** Takes the place of the toolbar's buttons while some of the cards shown are ticked. */
  const { shown }: { shown: view.Card[] } = $props();
  const cards = $derived(selection.among(shown));
  const actions = $derived(selectionActions(cards));
  const isAll = $derived(cards.length === shown.length);
</script>

{#snippet button({ label, danger, disabled, run }: MenuItem)}
  <Button kind={danger ? "danger" : "plain"} {disabled} onclick={run}>{label}</Button>
{/snippet}

<div class="bar row" role="toolbar" aria-label="Selected servers">
  <input
    type="checkbox"
    aria-label="Select all servers"
    checked
    indeterminate={!isAll}
    onchange={(event) => {
      event.currentTarget.checked = true;
      if (isAll) selection.clear();
      else selection.add(shown);
    }}
  >
  <span class="count" role="status">{figure(cards.length)} selected</span>
  {@render button(actions.enable)}
  {@render button(actions.disable)}
  <Button
    disabled={actions.enable.disabled}
    aria-haspopup="menu"
    onclick={(event) => openMenu(event, actions.exposures)}
  >
    Exposure<ChevronDown size={13} />
  </Button>
  {@render button(actions.pin)}
  {@render button(actions.remove)}
  <IconButton icon={X} label="Clear the selection" onclick={selection.clear} />
</div>

<style>
  .bar {
    flex: none;
    gap: 6px;
    margin-left: auto;
  }
  .count {
    padding-right: var(--s1);
    font-weight: 600;
    white-space: nowrap;
  }
</style>
