<script lang="ts">
  import ArrowLeft from "@lucide/svelte/icons/arrow-left";
  import ChevronsUpDown from "@lucide/svelte/icons/chevrons-up-down";
  import Lock from "@lucide/svelte/icons/lock";
  import RotateCw from "@lucide/svelte/icons/rotate-cw";
  import { Runner, view } from "@/backend";
  import { allows, STATES } from "@/state/cards";
  import { feed } from "@/state/feed.svelte";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import IconButton from "@/ui/IconButton.svelte";
  import { openMenu } from "@/ui/menu.svelte";
  import Switch from "@/ui/Switch.svelte";
  import type { Bench } from "./bench.svelte";

  const { card, bench }: { card: view.Card; bench: Bench } = $props();
  const isGone = $derived(!feed.byId.has(card.id));
  const standing = $derived(isGone ? { label: "No longer configured", tone: "danger" as const } : STATES[card.state]);
  const isHeld = $derived(feed.snapshot.activity.workbench.held);
  const HELD =
    "Whatever your calls opened, such as a browser or a locked file, is still open, and Pi may be unable to use it. " +
    "Releasing restarts the server. Leaving the workbench does so too.";
  const INPUT = "Lets a tool ask you for input (elicitation), over a second connection. Pi does not offer that.";

  function chooseServer(event: Event): void {
    const servers = feed.cards.map(({ id, name, state }) => ({
      label: name,
      detail: state === view.State.Connected ? undefined : STATES[state].label,
      checked: id === card.id,
      run: () => id !== card.id && ui.openWorkbench({ id }),
    }));
    openMenu(event, servers);
  }
</script>

<header class="row">
  <IconButton icon={ArrowLeft} label="Leave the workbench" onclick={ui.leaveWorkbench} />
  <button type="button" class="server row" aria-label="Server: {card.name}" aria-haspopup="menu" onclick={chooseServer}>
    <span class="clip">{card.name}</span>
    <ChevronsUpDown size={13} />
  </button>
  <Badge tone={standing.tone}>{standing.label}</Badge>
  <code class="target grow clip muted">{card.target}</code>
  <div class="held row small" role="status" data-held={isHeld || undefined}>
    {#if isHeld}
      <span class="row muted" data-tip={HELD}>
        <Lock size={13} />
        <span>Held<span class="long">: what your calls opened is still open</span></span>
      </span>
      <Button small data-tip={HELD} onclick={() => Runner.Release()}>Release</Button>
    {/if}
  </div>
  <div class="input row small muted" data-tip={INPUT}>
    <Switch
      label="Allow requests for input"
      checked={bench.memory.withInput}
      disabled={Boolean(bench.waitingFor)}
      onchange={(on) => (bench.memory.withInput = on)}
    />
    Requests for input
  </div>
  <IconButton
    icon={RotateCw}
    label="Restart the server"
    disabled={isGone || !allows(card, view.Action.Reconnect)}
    onclick={() => bench.restart()}
  />
</header>

<style>
  header {
    container-type: inline-size;
    flex: none;
    height: var(--bar);
    padding: 0 var(--s2);
    border-bottom: 1px solid var(--line);
  }
  .server {
    gap: 6px;
    max-width: 260px;
    height: 30px;
    margin-left: calc(-1 * var(--s1));
    padding: 0 6px;
    border-radius: var(--radius);
    font-size: 14px;
    font-weight: 600;
  }
  .server:hover {
    background: var(--sunken);
  }
  .server :global(svg) {
    color: var(--muted);
  }
  .held,
  .input {
    flex: none;
  }
  .held span {
    gap: 6px;
  }
  [data-held] {
    padding-right: var(--s3);
    border-right: 1px solid var(--line);
  }
  .held :global(svg) {
    color: var(--warning);
  }
  .input {
    gap: var(--s1);
    margin-left: var(--s1);
  }
  @container (width < 860px) {
    .long {
      position: absolute;
      width: 1px;
      height: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
  }
</style>
