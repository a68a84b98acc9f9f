<script lang="ts">
  import { feed } from "@/state/feed.svelte";
  import { ui } from "@/state/ui.svelte";
  import Logo from "@/ui/Logo.svelte";
  import { PAGES } from "./pages";

  const hasProblems = $derived(
    feed.snapshot.fileProblems > 0 || feed.cards.some((card) => card.warnings || (card.problem && !card.hold)),
  );
</script>

<nav aria-label="Views">
  <div class="logo"><Logo size={24} /></div>
  {#each PAGES as { page, label, icon: Icon, key } (page)}
    <button
      type="button"
      aria-label={label}
      title="{label} ({key}){page === "problems" && hasProblems ? ": something needs attention" : ""}"
      aria-current={ui.page === page ? "page" : undefined}
      onclick={() => (ui.page = page)}
    >
      <Icon size={18} aria-hidden="true" />
      {#if page === "problems" && hasProblems}
        <span class="dot"></span>
      {/if}
    </button>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex-direction: column;
    grid-area: rail;
    align-items: center;
    gap: var(--s1);
    padding-bottom: var(--s2);
  }
  .logo {
    display: flex;
    align-items: center;
    height: 44px;
    margin-bottom: 2px;
  }
  .dot {
    position: absolute;
    top: 5px;
    right: 5px;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--danger);
  }
  button {
    position: relative;
    display: grid;
    place-items: center;
    width: 36px;
    height: 36px;
    border-radius: 8px;
    color: var(--muted);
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
</style>
