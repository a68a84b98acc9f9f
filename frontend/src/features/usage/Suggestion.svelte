<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import X from "@lucide/svelte/icons/x";
  import { view } from "@/backend";
  import Button from "@/ui/Button.svelte";
  import IconButton from "@/ui/IconButton.svelte";
  import { openMenu } from "@/ui/menu.svelte";

  interface Props {
    item: view.Suggestion;
    where: view.Where;
    /** Undefined if there is nothing to apply it together with. */
    ticked: boolean | undefined;
    ontick: () => void;
    onplace: (where: view.Where) => void;
    onapply: () => void;
    ondismiss: () => void;
  }

  const { item, where, ticked, ontick, onplace, onapply, ondismiss }: Props = $props();
  const labelOf = (place: view.Where): string => (place === view.Where.Everywhere ? "Everywhere" : "This project only");

  function choosePlace(event: Event): void {
    const choices = [view.Where.Everywhere, view.Where.Project].map((place) => ({
      label: labelOf(place),
      checked: place === where,
      run: () => onplace(place),
    }));
    openMenu(event, choices);
  }
</script>

<div class="suggestion row" data-suggestion={item.title}>
  {#if ticked !== undefined}
    <input type="checkbox" aria-label="Select: {item.title}" checked={ticked} onchange={ontick}>
  {/if}
  <div class="grow">
    <h3 class="wrap">{item.title}</h3>
    {#if item.tools.length > 1}
      <p class="tools mono wrap" data-tip={item.tools.join(", ")}>{item.tools.join(", ")}</p>
    {/if}
    <p class="muted small wrap">{item.evidence}</p>
    <p class="small wrap toned" data-tone={item.saving.tokens < 0 ? "neutral" : "ok"}>{item.saving.text}</p>
  </div>
  <div class="actions row">
    {#if item.canNarrow}
      <button type="button" class="place small" aria-haspopup="menu" onclick={choosePlace}>
        {labelOf(where)}<ChevronDown size={13} />
      </button>
    {:else}
      <span class="muted small">{labelOf(where)}</span>
    {/if}
    <Button small aria-label="Apply: {item.title}" onclick={onapply}>Apply</Button>
    <IconButton small icon={X} label="Dismiss: {item.title}" onclick={ondismiss} />
  </div>
</div>

<style>
  .suggestion {
    gap: var(--s3);
  }
  input {
    align-self: start;
    margin-top: 2px;
  }
  .tools {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .actions {
    flex: none;
  }
  .place {
    display: flex;
    align-items: center;
    gap: var(--s1);
    height: 26px;
    padding-inline: var(--s2) var(--s1);
    border-radius: var(--radius);
  }
  .place:hover {
    background: var(--sunken);
  }
</style>
