<script lang="ts">
  import { Servers, view } from "@/backend";
  import Checkup from "@/features/doctor/Checkup.svelte";
  import LogsTab from "@/features/logs/LogsTab.svelte";
  import PackagePanel from "@/features/pin/PackagePanel.svelte";
  import LibraryTab from "@/features/runner/LibraryTab.svelte";
  import ConfigTab from "@/features/servers/ConfigTab.svelte";
  import PaneHeader from "@/features/servers/PaneHeader.svelte";
  import RulesTab from "@/features/tools/RulesTab.svelte";
  import Scope from "@/features/tools/Scope.svelte";
  import ToolsTab from "@/features/tools/ToolsTab.svelte";
  import { Query } from "@/state/async.svelte";
  import { allows } from "@/state/cards";
  import { feed } from "@/state/feed.svelte";
  import { chosenScope } from "@/state/scope";
  import { ui } from "@/state/ui.svelte";
  import Tabs from "@/ui/Tabs.svelte";

  const { card }: { card: view.Card } = $props();
  // The switch sets this directly. It is worked out again when the card or the workspace changes.
  let chosen = $derived(chosenScope(card) ?? card.places.rules);
  let pattern = $state("");
  const where = $derived(allows(card, view.Action.ChooseWhere) ? chosen : card.places.rules);
  // A tool's cost depends on the settings and on other servers too.
  const loaded = new Query(() => feed.after(Servers.Details(card.id, where)));
  const details = $derived(loaded.value);
</script>

<PaneHeader {card} />
<Tabs
  label="Details"
  bind:value={ui.tab}
  tabs={[
    { value: "tools", label: "Tools", count: card.toolCount },
    { value: "rules", label: "Rules", count: details?.rules?.length },
    { value: "resources", label: "Resources" },
    { value: "prompts", label: "Prompts" },
    { value: "logs", label: "Logs" },
    { value: "config", label: "Config", count: card.warnings?.length },
  ]}
/>
<div role="tabpanel" aria-label={ui.tab}>
  {#if ui.tab === "logs"}
    <LogsTab id={card.id} />
  {:else if ui.tab === "resources" || ui.tab === "prompts"}
    {#key ui.tab}
      <LibraryTab {card} kind={ui.tab} />
    {/key}
  {:else if details && ui.tab === "config"}
    <ConfigTab {card} {details}>
      <PackagePanel {card} />
      <!-- A test's result holds only for the entry that was tested. -->
      {#key details.entry}
        <Checkup {card} />
      {/key}
    </ConfigTab>
  {:else if details}
    {#if allows(card, view.Action.Adjust)}
      <Scope {card} bind:where={chosen} otherFiles={details.otherFiles} />
    {/if}
    {#if ui.tab === "tools"}
      <ToolsTab {card} {details} {where} />
    {:else}
      <RulesTab {card} rules={details.rules ?? []} {where} bind:pattern />
    {/if}
  {/if}
</div>

<style>
  div {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
</style>
