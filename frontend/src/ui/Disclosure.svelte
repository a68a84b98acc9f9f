<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import ChevronRight from "@lucide/svelte/icons/chevron-right";
  import type { Snippet } from "svelte";

  let { label, open = $bindable(false), children }: { label: string; open?: boolean; children: Snippet } = $props();
  const Icon = $derived(open ? ChevronDown : ChevronRight);
</script>

<button type="button" class="row muted" aria-expanded={open} onclick={() => (open = !open)}>
  <Icon size={14} />{label}
</button>
{#if open}
  {@render children()}
{/if}

<style>
  button {
    align-self: start;
    gap: var(--s1);
    min-height: 24px;
    padding-right: var(--s1);
    border-radius: var(--radius);
    font-weight: 500;
  }
  button:hover {
    color: var(--text);
  }
</style>
