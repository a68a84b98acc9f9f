<script lang="ts">
  import type { Snippet } from "svelte";
  import Badge from "@/ui/Badge.svelte";
  import type { Tone } from "@/ui/tone";

  /** A card's tag that leads to what it tells of. */
  const { tone, tip, onclick, children }: { tone: Tone; tip: string; onclick: () => void; children: Snippet } =
    $props();
</script>

<button type="button" data-tip={tip} {onclick}><Badge {tone}>{@render children()}</Badge></button>

<style>
  button {
    display: flex;
    flex: none;
    align-items: center;
    height: 24px;
  }
</style>
