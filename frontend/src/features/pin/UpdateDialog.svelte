<script lang="ts">
  import { onDestroy, onMount } from "svelte";
  import { Pins, view } from "@/backend";
  import { Action } from "@/state/async.svelte";
  import { releases, STEP_WORDS, workOn } from "@/state/pins.svelte";
  import { announce } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Difference from "./Difference.svelte";

  const { card }: { card: view.Card } = $props();
  // svelte-ignore state_referenced_locally
  const id = card.id;
  const action = new Action();
  let update = $state.raw<view.Update>();

  async function preview(): Promise<void> {
    update = await Pins.Preview(id);
    releases.set(id, update.release);
  }

  async function switchTo({ latest }: view.Release): Promise<void> {
    try {
      announce(await Pins.Update(id, latest));
      ui.close();
    } finally {
      update = undefined; // a preview serves once
    }
  }

  onMount(() => void action.run(preview));
  onDestroy(() => Pins.Discard(id));
</script>

<Dialog title="Update {card.name}" size="medium" onclose={ui.close}>
  {#if update?.release.outdated}
    <Difference {update} />
  {:else if update}
    <Callout tone="ok">{update.release.package} {update.release.current} is up to date.</Callout>
  {:else if action.busy}
    <p role="status">{STEP_WORDS[workOn(id)?.step ?? view.PinStep.Asking]}…</p>
    <p class="muted">A newer version is installed beside this one and tried. Nothing changes until you switch.</p>
  {/if}
  <ProblemBox problem={action.problem} />
  {#snippet footer()}
    <Button onclick={ui.close}>{update && !update.release.outdated ? "Done" : "Cancel"}</Button>
    {#if update?.release.outdated}
      {const release = $derived(update.release)}
      <Button kind="primary" onclick={() => action.run(() => switchTo(release))}>Switch to {release.latest}</Button>
    {:else if action.problem}
      <Button kind="primary" onclick={() => action.run(preview)}>Try again</Button>
    {/if}
  {/snippet}
</Dialog>
