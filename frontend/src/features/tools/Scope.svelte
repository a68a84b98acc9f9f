<script lang="ts">
  import { Projects, view } from "@/backend";
  import { allows } from "@/state/cards";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { chooseScope } from "@/state/scope";
  import { OVERRIDE_CAUTION, team } from "@/state/team.svelte";
  import { change } from "@/state/toasts.svelte";
  import Button from "@/ui/Button.svelte";
  import Segmented from "@/ui/Segmented.svelte";

  interface Props {
    card: view.Card;
    where: view.Where;
    otherFiles: string[] | undefined;
  }

  let { card, where = $bindable(), otherFiles }: Props = $props();
  const choosable = $derived(allows(card, view.Action.ChooseWhere));
  const others = $derived(otherFiles?.map((file) => tidyPath(file).replace(/[\\/]\.pi[\\/]mcp\.json$/, "")).join(", "));
</script>

{#if choosable || others}
  <div class="scope small">
    {#if choosable}
      <div class="row">
        <span class="muted">Change</span>
        <Segmented
          label="Where changes apply"
          value={where}
          options={[
            { value: view.Where.Everywhere, label: "Everywhere" },
            { value: view.Where.Project, label: "This project only" },
          ]}
          onchange={(chosen) => {
            where = chosen;
            chooseScope(card, chosen);
          }}
        />
        <span class="grow"></span>
        {#if card.overridden}
          <Button small kind="quiet" onclick={() => change(Projects.Reset(feed.workspace.path, card.name))}
            >Reset override</Button
          >
        {/if}
      </div>
    {/if}
    {#if choosable && where === view.Where.Project && team.sharesFile}
      <p class="toned wrap" data-tone="warning">Git shares this project's file. {OVERRIDE_CAUTION}</p>
    {/if}
    {#if others}
      <p class="muted clip" data-tip={others}>Also updates the override in {others}.</p>
    {/if}
  </div>
{/if}

<style>
  .scope {
    display: grid;
    flex: none;
    gap: var(--s1);
    padding: var(--s2) var(--s4);
    border-bottom: 1px solid var(--line);
  }
</style>
