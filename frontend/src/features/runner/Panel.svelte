<script lang="ts">
  import type { Snippet } from "svelte";

  /** One of the workbench's areas: a heading with its controls, over what it shows. */
  const { title, tools, children }: { title: string; tools?: Snippet; children: Snippet } = $props();
</script>

<section aria-label={title}>
  <header class="row small">
    <h3 class="muted">{title}</h3>
    {@render tools?.()}
  </header>
  {@render children()}
</section>

<style>
  section {
    container-type: inline-size;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  header {
    flex: none;
    gap: var(--s1);
    height: 34px;
    padding: 0 var(--s1) 0 var(--s3);
    overflow: hidden;
  }
  h3 {
    flex: none;
    margin-right: var(--s1);
  }
  header :global([role="radiogroup"] label) {
    padding: 0 7px;
    line-height: 24px;
  }
  header :global([role="radiogroup"]) {
    margin-right: var(--s1);
    padding: 1px;
  }
</style>
