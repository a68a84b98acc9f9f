<script lang="ts">
  import { Keys, Servers } from "@/backend";
  import { Action, Query } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import { announce } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import { counted } from "@/ui/format";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import AlsoChanged from "./AlsoChanged.svelte";

  const { asked }: { asked: string[] } = $props();
  // The files can change while it is open.
  const ids = $derived(asked.filter((id) => feed.byId.has(id)));
  const names = $derived(ids.map((id) => feed.byId.get(id)?.name));
  const areSeveral = $derived(ids.length > 1);
  const impact = new Query(() => feed.after(Servers.Impact(ids)));
  let withSignIns = $state(true);
  const keys = new Query(() => feed.after(Keys.OnlyUsedBy(ids)));
  let withKeys = $state(false);
  const removing = new Action();
  const signIns = $derived.by(() => {
    const whose = areSeveral ? "their" : "its";
    const own = impact.value?.signedIn ? [areSeveral ? "their sign-ins" : "its sign-in"] : [];
    const earlier = (impact.value?.earlierHosts ?? []).map((host) => `${whose} earlier sign-in at ${host}`);
    return new Intl.ListFormat("en").format([...own, ...earlier]);
  });

  async function remove(): Promise<void> {
    const removal = withKeys
      ? Keys.DeleteWithServers(ids, withSignIns, keys.value ?? [])
      : Servers.Remove(ids, withSignIns);
    announce(await removal);
    ui.close();
  }
</script>

<Dialog
  title="Remove {areSeveral ? counted(names.length, "server") : names[0]}?"
  onclose={ui.close}
  onsubmit={() => removing.run(remove)}
>
  {#if areSeveral}
    <p class="well wrap">{names.join(", ")}</p>
  {/if}
  <AlsoChanged verb="removed" {areSeveral} files={impact.value?.overrides} />
  {#if impact.value?.sharedWith}
    <p class="wrap">
      {areSeveral
        ? `Sign-ins that are shared with ${impact.value.sharedWith} are kept.`
        : `Its sign-in is kept, because ${impact.value.sharedWith} uses it too.`}
    </p>
  {/if}
  {#if signIns}
    <label class="row"><input type="checkbox" bind:checked={withSignIns}>Also delete {signIns}</label>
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
