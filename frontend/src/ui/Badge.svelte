<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Tone } from "./tone";

  interface Props {
    tone?: Tone;
    tip?: string;
    children: Snippet;
  }

  const { tone = "neutral", tip, children }: Props = $props();
</script>

<span data-tone={tone} data-tip={tip}>{@render children()}</span>

<style>
  span {
    flex: none;
    padding: 0 6px;
    border-radius: 9px;
    background: var(--tone-soft);
    color: var(--tone);
    font: 500 11px / 18px var(--sans);
    white-space: nowrap;
  }
</style>
