<script lang="ts">
  import FileText from "@lucide/svelte/icons/file-text";
  import MessageSquare from "@lucide/svelte/icons/message-square";
  import { VList } from "virtua/svelte";
  import { view } from "@/backend";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import Empty from "@/ui/Empty.svelte";
  import Search from "@/ui/Search.svelte";
  import { itemsOn, type Shelf, whyEmpty } from "./library.svelte";

  const { card, kind }: { card: view.Card; kind: Shelf } = $props();
  const icon = $derived(kind === "prompts" ? MessageSquare : FileText);
  const items = itemsOn(
    () => kind,
    () => card,
  );
  let query = $state("");
  const shown = $derived(
    items.value?.filter((item) =>
      `${item.label} ${item.address} ${item.description}`.toLowerCase().includes(query.toLowerCase()),
    ),
  );
</script>

{#if items.problem}
  <Empty {icon} title={items.problem.cause} text={items.problem.evidence}>
    <Button onclick={() => items.reload()}>Try again</Button>
  </Empty>
{:else if card.state !== view.State.Connected || items.value?.length === 0}
  <Empty {icon} title="No {kind}" text={whyEmpty(card)} />
{:else if shown}
  <div class="bar row">
    <Search label="Filter {kind}" bind:value={query} /><Button onclick={() => items.reload()}>Reload</Button>
  </div>
  <VList data={shown}>
    {#snippet children(item)}
      <button type="button" onclick={() => ui.openWorkbench({ id: card.id, item })}>
        <strong class="clip">{item.label}</strong>
        {#if item.kind === view.ItemKind.Template}
          <Badge>template</Badge>
        {/if}
        {#if item.kind !== view.ItemKind.Prompt}
          <code class="clip muted">{item.address}</code>
        {/if}
        <span class="clip muted small">{item.description}</span>
      </button>
    {/snippet}
  </VList>
{:else}
  <Empty {icon} title="Listing {kind}…" />
{/if}

<style>
  .bar {
    padding: var(--s2) var(--s4);
  }
  button {
    display: grid;
    grid-template-columns: 1fr auto;
    width: 100%;
    padding: var(--s2) var(--s4);
    border-top: 1px solid var(--line);
    outline-offset: -2px;
  }
  button:hover {
    background: var(--hover);
  }
  code,
  span {
    grid-column: 1 / -1;
  }
  strong {
    font-weight: 600;
  }
</style>
