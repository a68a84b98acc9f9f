<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import type { Snippet } from "svelte";
  import Callout from "./Callout.svelte";
  import IconButton from "./IconButton.svelte";
  import { modal } from "./modal";

  interface Props {
    title: string;
    size?: "small" | "medium" | "large";
    /** Counts the changes that closing would lose. While there are any, it takes a second Esc. */
    edits?: number;
    onclose: () => void;
    onsubmit?: () => void;
    children: Snippet;
    tools?: Snippet;
    /** Stays in view above the buttons while the body scrolls. */
    status?: Snippet;
    footer?: Snippet;
  }

  const { title, size = "small", edits = 0, onclose, onsubmit, children, tools, status, footer }: Props = $props();
  const titleId = $props.id();
  let warnedAt = $state(0);

  function requestClose(): void {
    if (edits === warnedAt) onclose();
    else warnedAt = edits;
  }
</script>

<dialog class={size} aria-labelledby={titleId} {@attach modal(requestClose)}>
  <form
    novalidate
    onsubmit={(event) => {
      event.preventDefault();
      onsubmit?.();
    }}
  >
    <header class="row">
      <h2 id={titleId} class="grow clip">{title}</h2>
      {@render tools?.()}
      <IconButton icon={X} label="Close" onclick={requestClose} />
    </header>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
    <section class="body stack" tabindex="0" aria-labelledby={titleId}>{@render children()}</section>
    <div class="status stack">
      {@render status?.()}{#if edits > 0 && edits === warnedAt}
        <Callout tone="warning">Your changes are not saved. Close again to discard them.</Callout>
      {/if}
    </div>
    {#if footer}
      <footer class="row">{@render footer()}</footer>
    {/if}
  </form>
</dialog>

<style>
  dialog {
    --margin: clamp(var(--s3), 14vh - 60px, 80px);
    width: 480px;
    max-width: calc(100vw - 2 * var(--s4));
    max-height: none;
    margin: var(--margin) auto auto;
  }
  .medium {
    width: 620px;
  }
  .large {
    width: 780px;
  }
  form {
    display: flex;
    flex-direction: column;
    max-height: calc(100vh - 2 * var(--margin));
  }
  header {
    padding: var(--s3) var(--s3) var(--s2) 20px;
  }
  h2 {
    font-size: 15px;
  }
  .body {
    padding: var(--s1) 20px 20px;
    overflow: auto;
    outline-offset: -2px;
  }
  .body > :global(*) {
    flex-shrink: 0;
  }
  .status {
    flex: none;
    max-height: 35vh;
    overflow: auto;
  }
  .status:has(> :global(*)) {
    padding: var(--s2) 20px var(--s3);
  }
  footer {
    justify-content: flex-end;
    padding: var(--s3) 20px;
    border-top: 1px solid var(--line);
  }
</style>
