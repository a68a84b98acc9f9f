<script lang="ts">
  import { view } from "@/backend";
  import { ui } from "@/state/ui.svelte";
  import { usage } from "@/state/usage.svelte";
  import Badge from "@/ui/Badge.svelte";
  import { describeFailing } from "@/ui/use";

  const { card }: { card: view.Card } = $props();
  // A server that does not connect already says what is wrong with it.
  const failing = $derived(card.state === view.State.Connected ? usage.byName.get(card.name)?.failing : undefined);

  function showFailures(): void {
    usage.sought = card.name;
    ui.page = "usage";
  }
</script>

{#if failing}
  <button type="button" data-tip={describeFailing(failing)} onclick={showFailures}>
    <Badge tone="danger">calls failing</Badge>
  </button>
{/if}

<style>
  button {
    display: flex;
    flex: none;
    align-items: center;
    height: 24px;
  }
</style>
