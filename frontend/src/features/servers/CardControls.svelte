<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import { view } from "@/backend";
  import { allows } from "@/state/cards";
  import { savingsNotes } from "@/state/savings";
  import { exposeServer, scopeCaption, switchCaption, switchServer } from "@/state/scope";
  import ExposureSelect from "@/ui/ExposureSelect.svelte";
  import IconButton from "@/ui/IconButton.svelte";
  import { openMenu } from "@/ui/menu.svelte";
  import Switch from "@/ui/Switch.svelte";
  import { connectionAction, loadCardMenu } from "./actions";

  const { card }: { card: view.Card } = $props();
  const connection = $derived(connectionAction(card));
  const locked = $derived(!allows(card, view.Action.Adjust));
  const mayNeedReconnecting = $derived(!connection.disabled && !allows(card, view.Action.Disconnect));
</script>

<span class={{ quiet: !mayNeedReconnecting }}>
  <IconButton
    small
    icon={connection.icon}
    label="{connection.label} {card.name}"
    disabled={connection.disabled}
    onclick={connection.run}
  />
</span>
<ExposureSelect
  isServer
  subject={card.name}
  value={card.exposure}
  disabled={locked}
  notes={() => savingsNotes(card.id)}
  caption={() => scopeCaption(card)}
  onchange={(exposure) => exposeServer(card.id, exposure)}
/>
<Switch
  label="Enable {card.name}"
  tip={switchCaption(card)}
  checked={card.enabled}
  disabled={locked}
  onchange={(enabled) => switchServer(card, enabled)}
/>
<IconButton
  small
  icon={Ellipsis}
  label="More for {card.name}"
  opensMenu
  onclick={(event) => openMenu(event, loadCardMenu(card))}
/>

<style>
  span {
    display: flex;
    flex: none;
  }
  /* The card sets this while it has the pointer or the focus. */
  .quiet {
    opacity: var(--attention, 0);
  }
</style>
