<script lang="ts">
  import { Feed } from "@/backend";
  import ServersPage from "@/features/servers/ServersPage.svelte";
  import { feed } from "@/state/feed.svelte";
  import { layout } from "@/state/layout.svelte";
  import { team } from "@/state/team.svelte";
  import { ui } from "@/state/ui.svelte";
  import Banners from "./Banners.svelte";
  import { runShortcut } from "./commands";
  import Dialogs from "./Dialogs.svelte";
  import Overlays from "./Overlays.svelte";
  import { PAGES } from "./pages";
  import Sidebar from "./Sidebar.svelte";
  import StatusLine from "./StatusLine.svelte";
  import Toast from "./Toast.svelte";
  import TopBar from "./TopBar.svelte";

  const load = $derived(PAGES.find(({ page }) => page === ui.page)?.load);

  function regainFocus(): void {
    void team.ask(workspace);
    void Feed.SetFocused(true);
    void Feed.Reread();
  }

  $effect(() => {
    if (!document.hasFocus()) void Feed.SetFocused(false);
  });

  $effect.pre(() => {
    document.documentElement.dataset.theme = feed.snapshot.theme;
  });

  const workspace = $derived(feed.workspace.path);
  $effect(() => void team.ask(workspace));
</script>

<!-- A dropped file or link must not navigate the window away. -->
<svelte:window
  onkeydown={runShortcut}
  onfocus={regainFocus}
  onblur={() => Feed.SetFocused(false)}
  ondragover={(event) => event.preventDefault()}
  ondrop={(event) => event.preventDefault()}
/>

<div class="app" style:--sidebar="{layout.sidebarWidth}px">
  <Sidebar />
  <TopBar />
  <main>
    <Banners />
    {#if load}
      {#await load() then { default: Page }}
        <Page />
      {/await}
    {:else}
      <ServersPage>
        {#snippet pane(card)}
          {#await import("./Pane.svelte") then { default: Pane }}
            {#key card.id}
              <Pane {card} />
            {/key}
          {/await}
        {/snippet}
      </ServersPage>
    {/if}
  </main>
  <StatusLine />
  <Toast />
</div>
<Dialogs />
<Overlays />

<style>
  .app {
    display: grid;
    grid-template: "sidebar top" 44px "sidebar main" minmax(0, 1fr) "sidebar status" 28px / var(--sidebar) 1fr;
    height: 100%;
  }
  main {
    display: flex;
    flex-direction: column;
    grid-area: main;
    overflow: hidden;
    border: solid var(--line);
    border-width: 1px 0 1px 1px;
    border-radius: 8px 0 0 8px;
    background: var(--surface);
  }
</style>
