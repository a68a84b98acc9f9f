<script lang="ts">
  import Button from "@/ui/Button.svelte";
  import type { Arguments } from "./arguments.svelte";

  /** Tells of the fields that the schema does not name. Their rows come last, and may be out of view. */
  const { args }: { args: Arguments } = $props();
  const MOST_NAMED = 3;
  const isOne = $derived(args.strays.length === 1);
  const unnamed = $derived(args.strays.length - MOST_NAMED);
</script>

{#if args.strays.length > 0}
  <div class="row small" role="status" data-strays>
    <p class="grow wrap">
      <code>{args.strays.slice(0, MOST_NAMED).join(", ")}</code>
      {unnamed > 0 ? `and ${unnamed} more` : ""}
      {isOne ? "is" : "are"}
      not in the schema, but still sent.
    </p>
    <Button small onclick={() => args.dropStrays()}>{isOne ? "Drop it" : "Drop them"}</Button>
  </div>
{/if}

<style>
  div {
    margin-bottom: var(--s1);
    padding: var(--s1) var(--s2) var(--s1) var(--s3);
    background: var(--warning-soft);
  }
</style>
