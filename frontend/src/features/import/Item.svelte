<script lang="ts">
  import type { view } from "@/backend";
  import Badge from "@/ui/Badge.svelte";
  import Field from "@/ui/Field.svelte";
  import MiddleClip from "@/ui/MiddleClip.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import type { Tone } from "@/ui/tone";

  interface Props {
    item: view.ImportItem;
    answers: view.ImportAnswer[];
    onaction: (action: string) => void;
    onanswer: (variable: string, value: string) => void;
  }

  const { item, answers, onaction, onanswer }: Props = $props();
  const STATUSES: Record<string, [string, Tone]> = {
    new: ["new", "ok"],
    present: ["already there", "neutral"],
    clash: ["name taken", "warning"],
    migration: ["to migrate", "accent"],
    "needs-input": ["needs a value", "warning"],
    unusable: ["cannot be imported", "danger"],
  };
  const LABELS: Record<string, string> = { skip: "Skip", rename: "Rename", replace: "Replace" };
  let expanded = $state(false);
  const variables = $derived(
    [...new Set([...answers.map((answer) => answer.variable), ...(item.questions ?? [])])].sort(),
  );
</script>

<li data-item={item.key}>
  <input
    type="checkbox"
    aria-label="Import {item.name}"
    checked={item.action !== "skip"}
    disabled={item.actions.length === 1}
    onchange={(event) =>
      onaction(event.currentTarget.checked ? (item.actions.find((action) => action !== "skip") ?? "") : "skip")}
  >
  <div class="head row">
    <button
      type="button"
      class="clip"
      aria-expanded={expanded}
      title="Show the entry"
      onclick={() => (expanded = !expanded)}
    >
      {item.name}
    </button>
    {#if item.action === "rename"}
      <Badge tone="accent" title="It is {item.key} in the file">renamed</Badge>
    {:else}
      <Badge tone={STATUSES[item.status]?.[1]}>{STATUSES[item.status]?.[0]}</Badge>
    {/if}
    {#if item.holdsSecrets}
      <Badge tone="warning">holds a secret</Badge>
    {/if}
    <div class="target"><MiddleClip text={item.target} /></div>
    {#if item.status === "clash"}
      <Segmented
        label="What to do with {item.key}"
        value={item.action}
        options={item.actions.map((value) => ({ value, label: LABELS[value] ?? value }))}
        onchange={onaction}
      />
    {/if}
  </div>
  {#if item.reason}
    <p class="small toned" data-tone="danger">{item.reason}</p>
  {/if}
  {#each item.converted ?? [] as note}
    <p class="small muted wrap">{note}</p>
  {/each}
  {#each item.dropped ?? [] as note}
    <p class="small toned wrap" data-tone="warning">Not carried: {note}</p>
  {/each}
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
  {#if expanded}
    <pre class="well">{item.entry}</pre>
  {/if}
</li>

<style>
  li {
    display: grid;
    grid-template-columns: auto 1fr;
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
