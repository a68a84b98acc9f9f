<script lang="ts">
  import type { Snippet } from "svelte";

  /** A padded area that scrolls, also from the keyboard. A page is centred and wider. */
  const { label, page = false, children }: { label: string; page?: boolean; children: Snippet } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<section class="scroll" aria-label={label} tabindex="0">
  <div class={["stack", { page }]}>{@render children()}</div>
</section>

<style>
  .scroll {
    flex: 1;
    min-height: 0;
    overflow: auto;
    outline-offset: -2px;
  }
  .stack {
    min-height: 100%;
    padding: var(--s4);
  }
  .page {
    gap: var(--s4);
    max-width: var(--page-width, 920px);
    margin: auto;
    padding: var(--s5);
  }
</style>
