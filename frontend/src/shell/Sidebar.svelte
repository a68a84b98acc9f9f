<script lang="ts">
  import type { view } from "@/backend";
  import { feed } from "@/state/feed.svelte";
  import { layout } from "@/state/layout.svelte";
  import { type Page, ui } from "@/state/ui.svelte";
  import { figure } from "@/ui/format";
  import Logo from "@/ui/Logo.svelte";
  import { PAGES } from "./pages";

  const problemsOf = (card: view.Card): number =>
    (card.warnings?.length ?? 0) + Number(card.problem !== undefined && !card.hold);
  const counts: Partial<Record<Page, number>> = $derived({
    servers: feed.cards.length,
    problems: feed.cards.reduce((sum, card) => sum + problemsOf(card), feed.snapshot.fileProblems),
  });
</script>

<nav aria-label="Views" class={{ folded: layout.isFolded }}>
  <div class="brand row"><Logo size={22} /><span class="label">Patchbay</span></div>
  {#each PAGES as { page, label, icon: Icon, key } (page)}
    {const count = $derived(counts[page])}
    <button
      type="button"
      class="row"
      aria-keyshortcuts={key}
      data-page={page}
      aria-current={ui.page === page ? "page" : undefined}
      data-tip={layout.isFolded ? `${label} (${key})` : undefined}
      onclick={() => (ui.page = page)}
    >
      <Icon size={16} />
      <span class={["grow", { "visually-hidden": layout.isFolded }]}>{label}</span>
      {#if count}
        <span data-count class={["count", { alert: page === "problems" }]}>{figure(count)}</span>
      {/if}
    </button>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    grid-area: sidebar;
    gap: 2px;
    padding: 0 var(--s2) var(--s2);
  }
  .brand {
    flex: none;
    height: 44px;
    padding-left: 7px;
    font-weight: 600;
  }
  button {
    position: relative;
    flex: none;
    gap: 10px;
    height: 32px;
    padding: 0 10px;
    border-radius: var(--radius);
    color: var(--muted);
    font-weight: 500;
  }
  button:last-child {
    margin-top: auto;
  }
  button:hover {
    background: var(--line);
    color: var(--text);
  }
  button[aria-current] {
    background: light-dark(#e4e5fc, var(--accent-soft));
    color: var(--accent);
  }
  .count {
    font-size: 11px;
    font-variant-numeric: tabular-nums;
  }
  .alert {
    min-width: 17px;
    margin-right: -4px;
    padding: 0 5px;
    border-radius: 9px;
    background: light-dark(#c02a32, #c9353d);
    color: white;
    line-height: 17px;
    text-align: center;
  }
  .folded .label,
  .folded .count:not(.alert) {
    display: none;
  }
  .folded .alert {
    position: absolute;
    top: -2px;
    right: 1px;
    min-width: 15px;
    padding: 0 4px;
    font-size: 10px;
    line-height: 15px;
  }
</style>
