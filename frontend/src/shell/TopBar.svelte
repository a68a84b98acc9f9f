<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import Folder from "@lucide/svelte/icons/folder";
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import ShieldCheck from "@lucide/svelte/icons/shield-check";
  import ShieldOff from "@lucide/svelte/icons/shield-off";
  import { type plan, Workspaces } from "@/backend";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { attempt } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import { chooseWorkspace } from "@/state/workspace";
  import Button from "@/ui/Button.svelte";
  import { baseName, MOD } from "@/ui/format";
  import { openMenu } from "@/ui/menu.svelte";
  import { PAGES } from "./pages";

  const workspace = $derived(feed.workspace);
  const QUALIFIERS: Partial<Record<plan.Basis, string>> = { window: " in this window", default: " by default" };
  const qualifier = $derived(QUALIFIERS[workspace.basis] ?? "");

  function switchWorkspace(event: Event): void {
    const recent = (workspace.recent ?? []).slice(0, 8).map((path) => ({
      label: baseName(path),
      detail: tidyPath(path),
      checked: path === workspace.path,
      run: () => attempt(Workspaces.Open(path)),
    }));
    openMenu(event, [...recent, { label: "Open folder…", icon: FolderOpen, divided: true, run: chooseWorkspace }]);
  }
</script>

<header class="row">
  <h1>{PAGES.find(({ page }) => page === ui.page)?.label}</h1>
  <span class="muted" aria-hidden="true">/</span>
  <button
    type="button"
    class="workspace row"
    data-tip={tidyPath(workspace.path)}
    aria-haspopup="menu"
    onclick={switchWorkspace}
  >
    <Folder size={15} />
    <span class="clip">{workspace.path ? baseName(workspace.path) : "No workspace"}</span>
    <ChevronDown size={13} />
  </button>
  {#if workspace.path}
    <Button
      small
      kind="quiet"
      icon={workspace.trusted ? ShieldCheck : ShieldOff}
      onclick={() => ui.open({ kind: "trust" })}
    >
      {workspace.trusted ? "Trusted" : "Not trusted"}{qualifier}
    </Button>
  {/if}
  <span class="grow"></span>
  <Button small kind="quiet" onclick={() => ui.open({ kind: "palette" })}>Commands <kbd>{MOD}K</kbd></Button>
</header>

<style>
  header {
    grid-area: top;
    gap: var(--s1);
    padding: 0 var(--s3) 0 var(--s4);
  }
  h1 {
    flex: none;
    margin-right: var(--s2);
  }
  .workspace {
    gap: 6px;
    height: 30px;
    padding: 0 var(--s2);
    border-radius: var(--radius);
    font-weight: 500;
  }
  .workspace:hover {
    background: var(--line);
  }
  .workspace :global(svg) {
    color: var(--muted);
  }
</style>
