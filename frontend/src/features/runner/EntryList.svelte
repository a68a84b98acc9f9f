<script lang="ts" module>
  import type { WorkbenchRequest } from "@/state/ui.svelte";

  /** A tool, a resource or a prompt. */
  export interface Entry {
    key: string;
    request: WorkbenchRequest;
    label: string;
    about: string;
    isDestructive: boolean;
  }
</script>

<script lang="ts">
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import { VList, type VListHandle } from "virtua/svelte";
  import { summaryOf } from "./summary";

  interface Props {
    label: string;
    entries: Entry[];
    chosen: string;
    mono: boolean;
    onchoose: (entry: Entry) => void;
    onenter: () => void;
  }

  const { label, entries, chosen, mono, onchoose, onenter }: Props = $props();
  const id = $props.id();
  const at = $derived(entries.findIndex(({ key }) => key === chosen));
  let list = $state<VListHandle>();

  $effect(() => {
    if (at >= 0) list?.scrollToIndex(at, { align: "nearest" });
  });

  function enter(entry: Entry | undefined): void {
    if (!entry) return;
    onchoose(entry);
    onenter();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey) return;
    const targets: Record<string, number> = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: entries.length - 1 };
    const target = targets[event.key];
    const entry = entries[Math.max(target ?? at, 0)];
    if (event.key === "Enter") enter(entry);
    else if (target === undefined) return;
    else if (entry) onchoose(entry);
    event.preventDefault();
  }
</script>

<div class="list">
  <VList
    bind:this={list}
    data={entries}
    keepMounted={at >= 0 ? [at] : []}
    role="listbox"
    tabindex={0}
    aria-label={label}
    aria-activedescendant={at >= 0 ? `${id}-${at}` : undefined}
    {onkeydown}
  >
    {#snippet children(entry, index)}
      {const about = $derived(summaryOf(entry.about).slice(0, 200))}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
      <!-- biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus, and names its active option -->
      <div role="option" id="{id}-{index}" aria-selected={index === at} onclick={() => enter(entry)}>
        <span class={["name wrap", { mono }]}>{entry.label}</span>
        {#if entry.isDestructive}
          <span class="mark" role="img" aria-label="destructive" data-tip="destructive">
            <TriangleAlert size={12} />
          </span>
        {/if}
        <span class="about clip muted small">{about}</span>
      </div>
    {/snippet}
  </VList>
</div>

<style>
  .list {
    flex: 1;
    min-height: 0;
  }
  .list :global([role="listbox"]:has([aria-selected="true"])) {
    outline: none;
  }
  [role="option"] {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: center;
    margin: 0 var(--s1) 0 var(--s2);
    padding: 5px var(--s2);
    border-radius: var(--radius);
  }
  [role="option"]:hover {
    background: var(--sunken);
  }
  [role="option"][aria-selected="true"] {
    background: var(--accent-soft);
  }
  [aria-selected="true"] .name {
    color: var(--accent);
  }
  :global(:focus-visible) [aria-selected="true"] {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
  .name {
    font-weight: 500;
  }
  .mark {
    display: flex;
    color: var(--danger);
  }
  .about {
    grid-column: 1 / -1;
  }
  @media (height < 640px) {
    .about {
      display: none;
    }
  }
</style>
