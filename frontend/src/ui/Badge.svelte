<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Tone } from "./tone";

  interface Props {
    tone?: Tone;
    tip?: string;
    /** It is cut short rather than push its neighbours out. */
    yields?: boolean;
    children: Snippet;
  }

  const { tone = "neutral", tip, yields, children }: Props = $props();
</script>

<span class={{ clip: yields }} data-tone={tone} data-tip={tip}>{@render children()}</span>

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
  .clip {
    flex: 100 1 64px;
    max-width: max-content;
  }
</style>
