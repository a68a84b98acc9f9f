<script lang="ts">
  import type { view } from "@/backend";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import { counted } from "@/ui/format";
  import { openMenu } from "@/ui/menu.svelte";
  import { fitTags } from "./fitting";
  import { tagsOf } from "./tags";

  const { card, isNewcomer, room }: { card: view.Card; isNewcomer: boolean; room: number } = $props();
  const { shown, isTight, folded } = $derived(fitTags(tagsOf(card, isNewcomer), room));

  function listFolded(event: Event): void {
    const showCard = (): void => ui.show(card.id);
    const items = folded.map(({ text, tip, icon, run }) => ({ label: text, detail: tip, icon, run: run ?? showCard }));
    void openMenu(event, items);
  }
</script>

{#each shown as { text, tone, tip, label, icon: Icon, run }}
  {#if Icon}
    <button type="button" class="action small" aria-label={label} data-tip={tip} onclick={run}>
      <Icon size={12} />{isTight ? "" : text}
    </button>
  {:else if run}
    <button type="button" data-tip={tip} onclick={run}><Badge {tone}>{text}</Badge></button>
  {:else}
    <Badge {tone} {tip}>{text}</Badge>
  {/if}
{/each}
{#if folded.length > 0}
  <button
    type="button"
    aria-label="+{counted(folded.length, "tag")} of {card.name}"
    aria-haspopup="menu"
    data-tip={folded.map(({ text }) => text).join("\n")}
    onclick={listFolded}
  >
    <Badge tone={folded[0]?.tone}>+{folded.length}</Badge>
  </button>
{/if}

<style>
  button {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: center;
    min-width: 24px;
    height: 24px;
  }
  .action {
    gap: var(--s1);
    color: var(--accent);
    white-space: nowrap;
  }
  .action:hover {
    text-decoration: underline;
  }
</style>
