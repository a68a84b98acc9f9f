<script lang="ts">
  import { Catalog, Editor } from "@/backend";
  import FixDialog from "@/features/doctor/FixDialog.svelte";
  import EditorDialog from "@/features/editor/EditorDialog.svelte";
  import HistoryDialog from "@/features/history/HistoryDialog.svelte";
  import ExportDialog from "@/features/import/ExportDialog.svelte";
  import ImportDialog from "@/features/import/ImportDialog.svelte";
  import Sources from "@/features/import/Sources.svelte";
  import UpdateDialog from "@/features/pin/UpdateDialog.svelte";
  import UpdatesDialog from "@/features/pin/UpdatesDialog.svelte";
  import RemoveDialog from "@/features/servers/RemoveDialog.svelte";
  import RenameDialog from "@/features/servers/RenameDialog.svelte";
  import SignInDialog from "@/features/signin/SignInDialog.svelte";
  import ReviewDialog from "@/features/trust/ReviewDialog.svelte";
  import TrustDialog from "@/features/trust/TrustDialog.svelte";
  import { feed } from "@/state/feed.svelte";
  import { attempt } from "@/state/toasts.svelte";
  import { type DialogRequest, ui } from "@/state/ui.svelte";
  import KeySheet from "./KeySheet.svelte";
  import Palette from "./Palette.svelte";

  const { request }: { request: DialogRequest } = $props();
  const card = $derived("id" in request ? feed.byId.get(request.id) : undefined);
  // Trust is asked for on top of a form, which keeps what was typed.
  let askingTrust = $state(false);
  const ontrust = (): boolean => (askingTrust = true);

  // A dialog about a card goes when the card does, or with the workspace. The editor stays, to keep what was typed.
  const openedIn = feed.workspace.path;
  $effect.pre(() => {
    const moved = feed.workspace.path !== openedIn;
    if (moved) askingTrust = false;
    if (request.kind === "remove") {
      if (moved || !request.ids.some((id) => feed.byId.has(id))) ui.close();
    } else if ("id" in request && request.kind !== "editor") {
      if (moved || !card) ui.close();
    }
  });
</script>

{#if request.kind === "editor"}
  {#await attempt(request.offer ? Catalog.Draft(request.offer.id, {}) : Editor.Open(request.id)) then initial}
    {#if initial}
      <EditorDialog {initial} offer={request.offer} {ontrust} />
    {:else}
      <span hidden {@attach ui.close}></span>
    {/if}
  {/await}
{:else if request.kind === "import" && (request.path || request.all)}
  <ImportDialog path={request.path} {ontrust} />
{:else if request.kind === "import"}
  <Sources />
{:else if request.kind === "fix"}
  <FixDialog findingId={request.findingId} />
{:else if request.kind === "palette"}
  <Palette />
{:else if request.kind === "keys"}
  <KeySheet />
{:else if request.kind === "history"}
  <HistoryDialog />
{:else if request.kind === "trust"}
  <TrustDialog onclose={ui.close} />
{:else if card && request.kind === "export"}
  <ExportDialog {card} />
{:else if request.kind === "updates"}
  <UpdatesDialog />
{:else if card && request.kind === "update"}
  <UpdateDialog {card} />
{:else if card && request.kind === "rename"}
  <RenameDialog {card} />
{:else if request.kind === "remove"}
  <RemoveDialog asked={request.ids} />
{:else if card && request.kind === "sign-in"}
  <SignInDialog {card} />
{:else if card && request.kind === "approve"}
  <ReviewDialog />
{/if}
{#if askingTrust}
  <TrustDialog onclose={() => (askingTrust = false)} />
{/if}
