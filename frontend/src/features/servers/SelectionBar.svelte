<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import X from "@lucide/svelte/icons/x";
  import { pi, view } from "@/backend";
  import { idsAllowing } from "@/state/cards";
  import { pin } from "@/state/pins.svelte";
  import Button from "@/ui/Button.svelte";
  import { exposureItems, SERVER_EXPOSURES } from "@/ui/exposure";
  import { figure } from "@/ui/format";
  import IconButton from "@/ui/IconButton.svelte";
  import { openMenu } from "@/ui/menu.svelte";
  import { adjustAll } from "./batch";
  import { remove } from "./removal";
  import { selection } from "./selection.svelte";

  /** Takes the place of the toolbar's buttons while some of the cards shown are ticked. */
  const { shown }: { shown: view.Card[] } = $props();
  const cards = $derived(selection.among(shown));
  const canAdjust = $derived(idsAllowing(cards, view.Action.Adjust).length > 0);
  const pinnable = $derived(idsAllowing(cards, view.Action.Pin));
  const isAll = $derived(cards.length === shown.length);

  function chooseExposure(event: Event): void {
    const choose = (exposure: pi.Exposure): void => adjustAll(cards, { exposure });
    openMenu(event, exposureItems(pi.Exposure.None, choose, {}, SERVER_EXPOSURES));
  }
</script>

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
  <Button disabled={!canAdjust} onclick={() => adjustAll(cards, { enabled: true })}>Enable</Button>
  <Button disabled={!canAdjust} onclick={() => adjustAll(cards, { enabled: false })}>Disable</Button>
  <Button disabled={!canAdjust} aria-haspopup="menu" onclick={chooseExposure}>
    Exposure<ChevronDown size={13} />
  </Button>
  <Button disabled={pinnable.length === 0} onclick={() => pin(pinnable)}>Pin</Button>
  <Button kind="danger" disabled={idsAllowing(cards, view.Action.Edit).length === 0} onclick={() => remove(cards)}
    >Remove</Button
  >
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
