<script lang="ts">
  import { ui } from "@/state/ui.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import { MOD } from "@/ui/format";
  import { COMMANDS, keysOf } from "./commands";

  const keys = [
    ...COMMANDS.filter((command) => command.keys).map((command) => [command.label, keysOf(command)]),
    ["Move between cards", "↑ ↓"],
    ["Go to the first or last card", "Home End"],
    ["Open a card's details", "Enter"],
    ["Go into its details", "→"],
    ["Edit a card", "E"],
    ["Select a card", "X"],
    ["Select every card", `${MOD}A`],
    ["Remove a card, or those selected", "Delete"],
    ["Run, in the workbench", `${MOD}Enter`],
    ["Restart and run", `${MOD}Shift+R`],
  ];
</script>

<Dialog title="Keyboard shortcuts" size="medium" onclose={ui.close}>
  <dl>
    {#each keys as [label, key] (label)}
      <div class="row">
        <dt class="grow">{label}</dt>
        <dd><kbd>{key}</kbd></dd>
      </div>
    {/each}
  </dl>
</Dialog>

<style>
  dl {
    column-gap: 40px;
    columns: 2;
  }
  div {
    height: 30px;
    break-inside: avoid;
  }
</style>
