<script lang="ts">
  import { view } from "@/backend";
  import { ui } from "@/state/ui.svelte";
  import { usage } from "@/state/usage.svelte";
  import { describeFailing } from "@/ui/use";
  import TagButton from "./TagButton.svelte";

  const { card }: { card: view.Card } = $props();
  // A server that does not connect already says what is wrong with it.
  const failing = $derived(card.state === view.State.Connected ? usage.byName.get(card.name)?.failing : undefined);

  function showFailures(): void {
    usage.sought = card.name;
    ui.page = "usage";
  }
</script>

{#if failing}
  <TagButton tone="danger" tip={describeFailing(failing)} onclick={showFailures}>calls failing</TagButton>
{/if}
