<script lang="ts">
  import { view } from "@/backend";
  import Badge from "@/ui/Badge.svelte";
  import Diff from "@/ui/Diff.svelte";
  import Field from "@/ui/Field.svelte";
  import MiddleClip from "@/ui/MiddleClip.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import Offers from "./Offers.svelte";
  import { actionLabel, badgeOf } from "./words";

  interface Props {
    item: view.ImportItem;
    answers: view.ImportAnswer[];
    onaction: (action: view.ImportAction) => void;
    onanswer: (variable: string, value: string) => void;
    onoffer: (offer: view.ImportOfferKind) => void;
  }

  const { item, answers, onaction, onanswer, onoffer }: Props = $props();
  const { Skip, Import, Rename } = view.ImportAction;
  let expanded = $state(false);
  const badge = $derived(badgeOf(item));
  const isChosen = $derived(item.action !== Skip);
  /** Nothing would be written, and nothing differs, so how it would be converted is of no interest. */
  const isSettled = $derived(item.status === view.ImportStatus.Present && !isChosen && !item.differences);
  const hasChoice = $derived(item.actions.length > 1 && !item.actions.includes(Import));
  const variables = $derived(
    [...new Set([...answers.map((answer) => answer.variable), ...(item.questions ?? [])])].sort(),
  );
</script>

<li data-item={item.key}>
  <input
    type="checkbox"
    aria-label="Import {item.name}"
    checked={isChosen}
    disabled={item.actions.length === 1}
    onchange={() => onaction(isChosen ? Skip : (item.actions.find((action) => action !== Skip) ?? Skip))}
  >
  <div class="head row">
    <button
      type="button"
      class="clip"
      aria-expanded={expanded}
      data-tip="Show the entry"
      onclick={() => (expanded = !expanded)}
    >
      {item.name}
    </button>
    <Badge tone={badge.tone}>{badge.text}</Badge>
    {#if item.holdsSecrets}
      <Badge tone="warning">holds a secret</Badge>
    {/if}
    <div class="target"><MiddleClip text={item.target} /></div>
    {#if hasChoice}
      <Segmented
        label="What to do with {item.key}"
        value={item.action}
        options={item.actions.map((value) => ({ value, label: actionLabel(item, value) }))}
        onchange={onaction}
      />
    {/if}
  </div>
  {#if item.reason}
    <p class="small toned" data-tone="danger">{item.reason}</p>
  {/if}
  {#if !isSettled || expanded}
    {#each item.warnings ?? [] as note}
      <p class="small toned wrap" data-tone="warning">{note}</p>
    {/each}
    {#each item.converted ?? [] as note}
      <p class="small muted wrap">{note}</p>
    {/each}
    {#each item.dropped ?? [] as note}
      <p class="small toned wrap" data-tone="warning">Not carried: {note}</p>
    {/each}
    <Offers {item} {onoffer} />
  {/if}
  {#each variables as variable (variable)}
    <Field
      label="Value for {variable}"
      mono
      hint="Pi expands no variable there, so this is written into the file."
      bind:value={
        () => answers.find((answer) => answer.variable === variable)?.value ?? "",
        (value) => onanswer(variable, value)
      }
    />
  {/each}
  {#if item.differences && item.action !== Rename}
    <p class="small muted wrap">
      Your {item.match} differs in {item.differences.join(", ")}.
      {#if item.diff}
        {isChosen ? "It becomes:" : "Replacing it would change this:"}
      {/if}
    </p>
  {/if}
  {#if item.diff}
    <Diff text={item.diff} />
  {/if}
  {#if expanded}
    <pre class="well">{item.entry}</pre>
  {/if}
</li>

<style>
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: 1px 10px;
    padding: 6px 0;
    border-top: 1px solid var(--line);
  }
  li > :global(:not(input)) {
    grid-column: 2;
  }
  button {
    min-width: 24px;
    font-weight: 600;
    line-height: 28px;
  }
  .target {
    flex: 1;
  }
</style>
