<script lang="ts">
  import type { Snippet } from "svelte";
  import { view, Workspaces } from "@/backend";
  import { allows } from "@/state/cards";
  import { tidyPath } from "@/state/feed.svelte";
  import { attempt } from "@/state/toasts.svelte";
  import Button from "@/ui/Button.svelte";
  import Facts from "@/ui/Facts.svelte";
  import Scroll from "@/ui/Scroll.svelte";

  const { card, details, children }: { card: view.Card; details: view.Details; children: Snippet } = $props();
</script>

<Scroll label="Configuration">
  {@render children()}
  <Facts
    facts={{
      "Defined in": tidyPath(card.source),
      Program: tidyPath(details.program),
      "Runs in": tidyPath(details.folder),
      Server: details.identity,
      Protocol: details.protocol,
    }}
  />
  <div class="row">
    <h3 class="grow">Entry</h3>
    {#if allows(card, view.Action.Edit)}
      <Button small onclick={() => attempt(Workspaces.OpenFile(card.source))}>Open file</Button>
    {/if}
  </div>
  <pre class="well">{details.entry}</pre>
  {#if details.override}
    <h3>This project's override</h3>
    <pre class="well">{details.override}</pre>
  {/if}
</Scroll>
