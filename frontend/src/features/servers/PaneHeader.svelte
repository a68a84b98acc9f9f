<script lang="ts">
  import Ellipsis from "@lucide/svelte/icons/ellipsis";
  import Maximize from "@lucide/svelte/icons/maximize-2";
  import Minimize from "@lucide/svelte/icons/minimize-2";
  import Pencil from "@lucide/svelte/icons/pencil";
  import X from "@lucide/svelte/icons/x";
  import { view } from "@/backend";
  import { allows, describeAccount, noteOn, STATES } from "@/state/cards";
  import { layout } from "@/state/layout.svelte";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import IconButton from "@/ui/IconButton.svelte";
  import { openMenu } from "@/ui/menu.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import { connectionAction, nextStep, signOut } from "./actions";
  import { cardMenu } from "./menu";
  import StateDot from "./StateDot.svelte";

  const { card }: { card: view.Card } = $props();
  const about = $derived([card.description, noteOn(card)].filter(Boolean).join(" · "));
  const steps = $derived([nextStep(card), connectionAction(card)].filter((step) => step && !step.disabled));
</script>

<header>
  <div class="row">
    <StateDot state={card.state} />
    <h2 class="clip">{card.name}</h2>
    <span class="state muted small">{STATES[card.state].label}</span>
    <IconButton
      icon={Pencil}
      label="Edit {card.name}"
      disabled={!allows(card, view.Action.Edit)}
      onclick={() => ui.open({ kind: "editor", id: card.id })}
    />
    <IconButton icon={Ellipsis} label="More actions" opensMenu onclick={(event) => openMenu(event, cardMenu(card))} />
    {#if layout.hasRoomForBoth}
      <IconButton
        icon={layout.paneIsAlone ? Minimize : Maximize}
        label={layout.paneIsAlone ? "Show the list too" : "Expand to the full width"}
        onclick={layout.togglePane}
      />
    {/if}
    <IconButton icon={X} label="Close details" onclick={ui.closePane} />
  </div>
  {#if about}
    <p class="clip muted">{about}</p>
  {/if}
  {#if card.account?.signedIn}
    <div class="account small">
      <Badge tone="ok">signed in</Badge>
      <span class="grow clip muted">{describeAccount(card.account)}</span>
      <Button small onclick={() => signOut(card)}>Sign out</Button>
    </div>
  {/if}
  <ProblemBox
    problem={card.hold === "approval" ? { cause: card.problem?.cause ?? "" } : card.problem}
    tone={card.state === "failed" ? "danger" : "warning"}
  >
    {#snippet actions()}
      {#each steps as step (step?.label)}
        <Button small onclick={step?.run}>{step?.label}</Button>
      {/each}
    {/snippet}
  </ProblemBox>
</header>

<style>
  header {
    display: grid;
    flex: none;
    gap: var(--s1);
    padding: var(--s2) var(--s4) var(--s1);
  }
  .row {
    gap: 0;
    margin-right: calc(-1 * var(--s2));
  }
  h2 {
    margin: 0 var(--s2) 0 var(--s3);
    font-size: 15px;
  }
  .account {
    display: flex;
    align-items: center;
    gap: var(--s2);
  }
  .state {
    flex: 1 0 auto;
    padding-top: 2px;
  }
  p {
    margin: calc(-1 * var(--s1)) 0 var(--s1);
  }
</style>
