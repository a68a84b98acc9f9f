<script lang="ts">
  import { view } from "@/backend";
  import type { EditorSession } from "./session.svelte";

  /** The values that were changed both here and outside, each with a choice between the two. */
  const { session, conflicts }: { session: EditorSession; conflicts: view.Conflict[] } = $props();
  const id = $props.id();
</script>

{#snippet option(conflict: view.Conflict, side: view.Side, label: string, text: string)}
  <label>
    <input
      type="radio"
      name="{id}-{conflict.id}"
      aria-label="{label} for {conflict.field}"
      aria-describedby="{id}-{conflict.id}-{side}"
      checked={session.draft.choices?.[conflict.id] === side}
      onchange={() => session.choose(conflict, side)}
    >
    <span class="muted small">{label}</span>
    <span id="{id}-{conflict.id}-{side}" class={["value wrap", text ? "mono" : "muted small"]}
      >{text || "removed"}</span
    >
  </label>
{/snippet}

<section data-tone="warning" aria-label="Conflicts">
  <p><strong>Also changed outside Patchbay.</strong> Choose what to keep. All other changes are merged.</p>
  {#each conflicts as conflict (conflict.id)}
    {const isMissed = $derived(session.submitted && !session.draft.choices?.[conflict.id])}
    <div role="radiogroup" tabindex="-1" aria-label={conflict.field} aria-invalid={isMissed}>
      <p class="field row">
        <code class="wrap">{conflict.field}</code>
        {#if isMissed}
          <span class="small toned" data-tone="danger">Choose one to save.</span>
        {/if}
      </p>
      {@render option(conflict, view.Side.Mine, "Mine", conflict.mine)}
      {@render option(conflict, view.Side.Theirs, "Theirs", conflict.theirs)}
    </div>
  {/each}
</section>

<style>
  section {
    display: grid;
    gap: var(--s2);
    padding: var(--s2) var(--s3) var(--s3);
    border-radius: var(--radius);
    background: var(--tone-soft);
  }
  strong,
  code {
    font-weight: 600;
  }
  [role="radiogroup"] {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 2px var(--s2);
  }
  .field {
    grid-column: 1 / -1;
  }
  label {
    display: flex;
    align-items: baseline;
    gap: var(--s2);
    padding: var(--s1) var(--s2);
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--surface);
  }
  label > :not(.value) {
    flex: none;
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-soft);
  }
  input {
    position: relative;
    top: 2px;
    width: 13px;
    height: 13px;
    border: 1px solid var(--muted);
    border-radius: 50%;
    appearance: none;
    outline-offset: 1px;
  }
  input:checked {
    border: 4px solid var(--accent);
  }
  .value {
    white-space: pre-wrap;
  }
</style>
