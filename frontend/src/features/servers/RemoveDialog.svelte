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

  async function remove(): Promise<void> {
    const signIn = withSignIn && Boolean(impact.value?.signedIn);
    announce(await (withKeys ? Keys.DeleteWithServer(id, signIn, keys.value ?? []) : Servers.Remove(id, signIn)));
    ui.close();
  }
</script>

<Dialog title="Remove {name}?" onclose={ui.close} onsubmit={() => removing.run(remove)}>
  <AlsoChanged verb="removed" files={impact.value?.overrides} />
  {#if impact.value?.signedIn}
    <label class="row"><input type="checkbox" bind:checked={withSignIn}>Also delete its sign-in</label>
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
