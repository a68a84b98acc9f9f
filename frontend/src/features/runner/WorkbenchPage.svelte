<script lang="ts" module>
  let lastShown: WorkbenchRequest | undefined;
</script>

<script lang="ts">
  import FlaskConical from "@lucide/svelte/icons/flask-conical";
  import { Runner, view } from "@/backend";
  import { feed } from "@/state/feed.svelte";
  import { ui, type WorkbenchRequest } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Empty from "@/ui/Empty.svelte";
  import { move } from "./bench.svelte";
  import { keyOf } from "./memory.svelte";
  import Workbench from "./Workbench.svelte";

  // The workbench outlasts its card, to say what became of a call.
  let card = $state.raw<view.Card>();

  // Opened with no new request, it goes to the server whose side pane is open, or else to where it was.
  if (ui.workbench === lastShown && ui.selected && ui.selected !== lastShown.id) ui.workbench = { id: ui.selected };

  function likeliest(): view.Card | undefined {
    const connected = feed.cards.find(({ state }) => state === view.State.Connected);
    return feed.byId.get(ui.selected) ?? connected ?? feed.cards[0];
  }

  $effect.pre(() => {
    const chosen = feed.byId.get(ui.workbench.id) ?? card ?? likeliest();
    if (chosen && chosen.id !== ui.workbench.id) ui.workbench = { id: chosen.id };
    card = chosen;
    lastShown = ui.workbench;
  });

  $effect(() => () => void move(Runner.Detach));
</script>

{#if card}
  {#key keyOf(card)}
    <Workbench {card} />
  {/key}
{:else}
  <Empty
    icon={FlaskConical}
    title="No server to try"
    text="Here you run a server's tools by hand, and see all that it prints and sends."
  >
    <Button kind="primary" onclick={() => ui.open({ kind: "editor", id: "" })}>Add server</Button>
  </Empty>
{/if}
