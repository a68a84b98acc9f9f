<script lang="ts" generics="Value extends string">
  import { rove } from "./modal";

  interface Props {
    label: string;
    value: Value;
    tabs: { value: Value; label: string; count?: number }[];
  }

  let { label, value = $bindable(), tabs }: Props = $props();
</script>

<div
  role="tablist"
  tabindex="-1"
  aria-label={label}
  onkeydown={(event) =>
    rove(event, [...event.currentTarget.querySelectorAll("button")], ["ArrowLeft", "ArrowRight"])?.click()}
>
  {#each tabs as tab (tab.value)}
    <button
      type="button"
      role="tab"
      aria-selected={tab.value === value}
      tabindex={tab.value === value ? 0 : -1}
      onclick={() => (value = tab.value)}
    >
      {tab.label}{#if tab.count}
        <span class="muted small">{tab.count}</span>
      {/if}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex: none;
    padding: 0 var(--s2);
    box-shadow: inset 0 -1px var(--line);
  }
  button {
    padding: var(--s2);
    color: var(--muted);
    font-weight: 500;
    outline-offset: -3px;
    white-space: nowrap;
  }
  span {
    margin-left: 5px;
  }
  button:hover,
  [aria-selected="true"] {
    color: var(--text);
  }
  [aria-selected="true"] {
    background: linear-gradient(var(--accent), var(--accent)) no-repeat bottom / calc(100% - var(--s4)) 2px;
  }
</style>
