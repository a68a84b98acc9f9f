<script lang="ts">
  import type { Snippet } from "svelte";

  /** What scrolls in a panel, also from the keyboard. */
  const { label, children }: { label: string; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section class="stack" aria-label={label} tabindex="0">{@render children()}</section>

<style>
  section {
    position: relative;
    flex: 1;
    min-height: 0;
    padding: 2px var(--s3) var(--s3);
    overflow: auto;
    outline-offset: -2px;
  }
  section > :global(*) {
    flex-shrink: 0;
  }
</style>
