<script lang="ts">
  import ArrowDownWideNarrow from "@lucide/svelte/icons/arrow-down-wide-narrow";
  import { usage } from "@/state/usage.svelte";
  import IconButton from "@/ui/IconButton.svelte";
  import { openMenu } from "@/ui/menu.svelte";
  import { cardOrder, type Order } from "./order.svelte";

  function chooseOrder(event: Event): void {
    const choice = (by: Order, label: string) => ({
      label,
      checked: cardOrder.by === by,
      run: () => (cardOrder.by = by),
    });
    openMenu(event, [
      choice("attention", "Needs attention first"),
      choice("calls", "Most used"),
      choice("recency", "Last used"),
    ]);
  }
</script>

{#if usage.recent}
  <IconButton
    lit={cardOrder.by !== "attention"}
    icon={ArrowDownWideNarrow}
    label="Sort"
    opensMenu
    onclick={chooseOrder}
  />
{/if}
