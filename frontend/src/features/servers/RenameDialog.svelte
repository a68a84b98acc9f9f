<script lang="ts">
  import { Servers, type view } from "@/backend";
  import { Action, Query } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import { announce } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import Field from "@/ui/Field.svelte";
  import AlsoChanged from "./AlsoChanged.svelte";

  const { card }: { card: view.Card } = $props();
  // svelte-ignore state_referenced_locally
  const { id, name: oldName } = card;
  let name = $state(oldName);
  const impact = new Query(() => feed.after(Servers.Impact([id])));
  const renaming = new Action();

  async function rename(): Promise<void> {
    const done = await Servers.Rename(id, name.trim());
    if (ui.selected === id) ui.selected = done.cardId;
    ui.close();
    announce(done);
    ui.seek(done.cardId);
  }
</script>

<Dialog title="Rename {oldName}" onclose={ui.close} onsubmit={() => renaming.run(rename)}>
  <div {@attach (field) => field.querySelector("input")?.select()}>
    <Field
      label="Name"
      bind:value={name}
      autofocus
      fault={renaming.problem?.cause}
      hint="The model's names for its tools change with it."
    />
  </div>
  <AlsoChanged verb="renamed" files={impact.value?.overrides} />
  {#if impact.value?.signedIn}
    <p>Its sign-in moves to the new name.</p>
  {:else if impact.value?.sharedWith}
    <p class="wrap">Its sign-in stays with {impact.value.sharedWith}, so it will need a new one.</p>
  {/if}
  {#snippet footer()}
    <Button onclick={ui.close}>Cancel</Button>
    <Button kind="primary" type="submit" disabled={!impact.value || name.trim() === oldName}>Rename</Button>
  {/snippet}
</Dialog>
