<script lang="ts">
  import { SvelteMap, SvelteSet } from "svelte/reactivity";
  import { Usage, type view } from "@/backend";
  import { Action, Query } from "@/state/async.svelte";
  import { attempt, change } from "@/state/toasts.svelte";
  import Button from "@/ui/Button.svelte";
  import Section from "@/ui/Section.svelte";
  import Suggestion from "./Suggestion.svelte";

  const { suggestions }: { suggestions: view.Suggestions } = $props();
  const items = $derived(suggestions.items);
  // Those left out, so that a new suggestion starts ticked like the rest.
  const unticked = new SvelteSet<string>();
  const places = new SvelteMap<string, view.Where>();
  const ticked = $derived(items.filter(({ id }) => !unticked.has(id)));
  const together = new Query(() => (items.length > 1 ? Usage.Saving(ticked.map(({ id }) => id)) : undefined));
  const acting = new Action();

  function placeOf(item: view.Suggestion): view.Where {
    return (item.canNarrow && places.get(item.id)) || item.where;
  }

  function apply(chosen: view.Suggestion[]): void {
    const choices = chosen.map((item) => ({ id: item.id, where: placeOf(item) }));
    void acting.run(() => change(Usage.Apply(choices)));
  }
</script>

<Section title="Suggestions">
  {#each items as item (item.id)}
    <Suggestion
      {item}
      where={placeOf(item)}
      ticked={items.length > 1 ? !unticked.has(item.id) : undefined}
      ontick={() => unticked.delete(item.id) || unticked.add(item.id)}
      onplace={(where) => places.set(item.id, where)}
      onapply={() => apply([item])}
      ondismiss={() => acting.run(() => attempt(Usage.Dismiss(item.id)))}
    />
  {/each}
  {#if items.length > 1}
    <div class="row" data-together>
      <span class="grow small wrap">{ticked.length > 0 ? `Together: ${together.value?.text ?? ""}` : ""}</span>
      <Button small kind="primary" disabled={ticked.length === 0} onclick={() => apply(ticked)}
        >Apply {ticked.length} selected</Button
      >
    </div>
  {/if}
  <div class="row">
    <p class="grow muted small">{items.length > 0 ? "" : "Nothing to suggest. "}{suggestions.threshold}</p>
    {#if suggestions.dismissed > 0}
      <Button small kind="quiet" onclick={() => attempt(Usage.Restore())}
        >Show {suggestions.dismissed} dismissed</Button
      >
    {/if}
  </div>
</Section>
