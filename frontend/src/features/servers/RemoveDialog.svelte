<script lang="ts">
  import { Keys, Servers, type view } from "@/backend";
  import { Action, Query } from "@/state/async.svelte";
  import { announce } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import AlsoChanged from "./AlsoChanged.svelte";

  const { card }: { card: view.Card } = $props();
  // svelte-ignore state_referenced_locally
  const { id, name } = card;
  const impact = new Query(() => Servers.Impact(id));
  let withSignIn = $state(true);
  const keys = new Query(() => Keys.OnlyUsedBy([id]));
  let withKeys = $state(false);
  const removing = new Action();
  const signIns = $derived.by(() => {
    const own = impact.value?.signedIn ? ["its sign-in"] : [];
    const earlier = (impact.value?.earlierHosts ?? []).map((host) => `its earlier sign-in at ${host}`);
    return new Intl.ListFormat("en").format([...own, ...earlier]);
  });

  async function remove(): Promise<void> {
    const removal = withKeys ? Keys.DeleteWithServer(id, withSignIn, keys.value ?? []) : Servers.Remove(id, withSignIn);
    announce(await removal);
    ui.close();
  }
</script>

<Dialog title="Remove {name}?" onclose={ui.close} onsubmit={() => removing.run(remove)}>
  <AlsoChanged verb="removed" files={impact.value?.overrides} />
  {#if impact.value?.sharedWith}
    <p class="wrap">Its sign-in is kept, because {impact.value.sharedWith} uses it too.</p>
  {/if}
  {#if signIns}
    <label class="row"><input type="checkbox" bind:checked={withSignIn}>Also delete {signIns}</label>
  {/if}
  {#if keys.value?.length}
    <label class="row">
      <input type="checkbox" bind:checked={withKeys}>
      <span class="wrap">Also delete {keys.value.join(", ")} from your keychain; no other known server reads it</span>
    </label>
  {/if}
  <p class="muted">One Undo brings all of it back.</p>
  <ProblemBox problem={removing.problem} />
  {#snippet footer()}
    <Button onclick={ui.close}>Cancel</Button>
    <Button kind="danger" type="submit" disabled={!impact.value}>Remove</Button>
  {/snippet}
</Dialog>
