<script lang="ts">
  import type { Snippet } from "svelte";
  import { layout } from "@/state/layout.svelte";

  /** The list and, if one is given, the side pane, with a handle between them. */
  const { list, pane }: { list: Snippet; pane?: Snippet } = $props();
  const isSplit = $derived(pane !== undefined && !layout.paneIsAlone);

  // The handle's library is slow to load and to set up. So it comes with the first pane, and then stays.
  let hasSplit = $state(false);
  $effect(() => {
    if (isSplit) hasSplit = true;
  });
</script>

<div class="split">
  <div class="list" hidden={pane && !isSplit}>{@render list()}</div>
  {#if hasSplit && layout.hasRoomForBoth}
    {#await import("./Divider.svelte") then { default: Divider }}
      <!-- Its limits are shares of the width, and with new limits it would go back to where it first stood. -->
      {#key layout.mainWidth}
        <div hidden={!isSplit}><Divider /></div>
      {/key}
    {/await}
  {/if}
  {#if pane}
    <div class={["side", { beside: isSplit }]} style:width="{isSplit ? layout.paneShare : 100}%">{@render pane()}</div>
  {/if}
</div>

<style>
  .split {
    position: relative;
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .list:not([hidden]),
  .side {
    display: flex;
    flex-direction: column;
    overflow: hidden;
  }
  .list {
    flex: 1;
  }
  .beside {
    border-left: 1px solid var(--line);
  }
</style>
