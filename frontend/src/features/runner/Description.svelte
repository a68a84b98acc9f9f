<script lang="ts">
  import { summaryOf } from "./summary";

  /** A server's words about a tool: their first paragraph, and the rest on request. */
  const { text }: { text: string } = $props();
  const whole = $derived(text.trim());
  const summary = $derived(summaryOf(text));
  let isOpen = $state(false);
  let shownHeight = $state(0);
  let paragraph = $state<HTMLElement>();
  const isCut = $derived(Boolean(text && shownHeight && paragraph && paragraph.scrollHeight > shownHeight + 1));
</script>

{#if text}
  <div class="small">
    <p class={["muted wrap", { isOpen }]} bind:this={paragraph} bind:clientHeight={shownHeight}>
      {isOpen ? whole : summary}
    </p>
    {#if isCut || isOpen || summary !== whole}
      <button type="button" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
        {isOpen ? "Show less" : "Show all"}
      </button>
    {/if}
  </div>
{/if}

<style>
  p {
    display: -webkit-box;
    overflow: hidden;
    white-space: normal;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  .isOpen {
    display: block;
    white-space: pre-wrap;
  }
  button {
    min-height: 24px;
    margin-bottom: calc(-1 * var(--s1));
    color: var(--accent);
  }
</style>
