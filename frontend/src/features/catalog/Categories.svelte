<script lang="ts">
  import type { view } from "@/backend";

  let { categories, chosen = $bindable() }: { categories: view.Category[]; chosen: string } = $props();
  const group = $props.id();
  const all = $derived({ name: "", count: categories.reduce((sum, { count }) => sum + count, 0) });
</script>

<div role="radiogroup" aria-label="Category">
  {#each [all, ...categories] as { name, count } (name)}
    <label class="row">
      <input type="radio" name={group} value={name} disabled={count === 0 && name !== ""} bind:group={chosen}>
      <span class="grow clip">{name || "All"}</span>
      <span class="muted small">{count}</span>
    </label>
  {/each}
</div>

<style>
  div {
    flex: none;
    width: clamp(132px, 14%, 176px);
    padding: var(--s2);
    overflow: auto;
    border-right: 1px solid var(--line);
  }
  label {
    position: relative;
    height: 28px;
    padding: 0 var(--s2);
    border-radius: var(--radius);
  }
  label:has(:enabled):hover {
    background: var(--hover);
  }
  label:has(:checked:enabled) {
    background: var(--sunken);
    font-weight: 500;
  }
  label:has(:disabled) {
    opacity: 0.45;
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
  }
</style>
