<script lang="ts">
  /** A server's words about a tool. Long ones open on request. */
  const { text }: { text: string } = $props();
  let isOpen = $state(false);
  let shownHeight = $state(0);
  let paragraph = $state<HTMLElement>();
  const isCut = $derived(Boolean(text && shownHeight && paragraph && paragraph.scrollHeight > shownHeight + 1));
</script>

{#if text}
  <div class="small">
    <p class={["muted wrap", { isOpen }]} bind:this={paragraph} bind:clientHeight={shownHeight}>{text.trim()}</p>
    {#if isCut || isOpen}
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
    white-space: pre-line;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  .isOpen {
    display: block;
  }
  button {
    min-height: 24px;
    margin-bottom: calc(-1 * var(--s1));
    color: var(--accent);
  }
</style>
