<script lang="ts">
  import SearchIcon from "@lucide/svelte/icons/search";

  interface Props {
    value: string;
    label: string;
    /** Makes it the page's search box, which the / key reaches. */
    main?: boolean;
    /** A selector. Down and Enter move the focus to the first element that matches it. */
    results?: string;
  }

  let { value = $bindable(), label, main = false, results }: Props = $props();

  // Binding clientWidth would lay the page out before the first frame does.
  let box = $state<DOMRectReadOnly>();
  const isNarrow = $derived(box !== undefined && box.width < 260);

  function onkeydown(event: KeyboardEvent): void {
    if (results && (event.key === "ArrowDown" || event.key === "Enter")) {
      event.preventDefault();
      document.querySelector<HTMLElement>(results)?.focus();
    }
    if (event.key !== "Escape" || !value) return;
    value = "";
    event.stopPropagation();
  }
</script>

<div class={{ main }} bind:contentRect={box}>
  <SearchIcon size={14} />
  <input
    type="search"
    bind:value
    aria-label={label}
    placeholder={main && isNarrow ? "Search" : label}
    spellcheck="false"
    data-search={main || undefined}
    {onkeydown}
  >
  {#if main && !value}
    <kbd aria-hidden="true">/</kbd>
  {/if}
</div>

<style>
  div {
    position: relative;
    display: flex;
    flex: 1;
    align-items: center;
  }
  .main {
    flex: 3;
    max-width: 360px;
  }
  div > :global(svg) {
    position: absolute;
    left: 9px;
    color: var(--muted);
  }
  div input[type="search"] {
    padding-left: 29px;
    text-overflow: ellipsis;
  }
  .main input[type="search"] {
    padding-right: 28px;
  }
  kbd {
    position: absolute;
    right: 7px;
  }
</style>
