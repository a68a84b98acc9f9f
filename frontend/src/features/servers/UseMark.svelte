<script lang="ts">
  import { usage } from "@/state/usage.svelte";
  import { describeUse } from "@/ui/use";

  /** A server's calls in the last 30 days. Without sessions to go by, it shows nothing. */
  const { name }: { name: string } = $props();
</script>

{#if usage.recent}
  <span data-tip="Pi's calls in this workspace over the last {usage.recent.days} days" data-use
    >{describeUse(usage.byName.get(name), usage.now)}</span
  >
{/if}
