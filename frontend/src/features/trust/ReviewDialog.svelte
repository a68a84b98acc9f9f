<script lang="ts">
  import { SvelteSet } from "svelte/reactivity";
  import { Servers } from "@/backend";
  import { Action, Query } from "@/state/async.svelte";
  import { announce } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import Diff from "@/ui/Diff.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";

  // The list does not follow the file, so nothing can slip in between the user's reading and their click.
  const review = new Query(() => Servers.Waiting());
  const approving = new Action();
  const waiting = $derived(review.value ?? []);
  /** The keys of the servers that are to go on waiting. */
  const declined = new SvelteSet<string>();
  const chosen = $derived(waiting.filter(({ key }) => !declined.has(key)));
  const isSingle = $derived(waiting.length === 1);

  async function approve(): Promise<void> {
    await approving.run(async () => {
      announce(await Servers.Approve(chosen.map(({ key }) => key)));
      ui.close();
    });
    if (approving.problem) review.reload();
  }
</script>

<Dialog title={isSingle ? `Start ${waiting[0]?.name}?` : "Start these servers?"} size="medium" onclose={ui.close}>
  {#if review.value?.length === 0}
    <p class="muted">Nothing is waiting now.</p>
  {:else}
    <p>A checkout or a pull can change what a project runs, with your rights. Nothing in its file is masked here.</p>
  {/if}
  {#each waiting as { key, name, why, diff } (name)}
    <section aria-label={name}>
      {#if isSingle}
        <p class="muted">{why}</p>
      {:else}
        <label class="row">
          <input
            type="checkbox"
            aria-label="Start {name}"
            bind:checked={() => !declined.has(key), (start) => (start ? declined.delete(key) : declined.add(key))}
          >
          <strong class="wrap">{name}</strong>
          <span class="grow muted small">{why}</span>
        </label>
      {/if}
      <Diff text={diff} />
    </section>
  {/each}
  {#snippet status()}
    <ProblemBox problem={approving.problem ?? review.problem} tone="warning" />
  {/snippet}
  {#snippet footer()}
    <Button onclick={ui.close}>Not now</Button>
    <Button kind="primary" disabled={chosen.length === 0} onclick={approve}>
      {isSingle ? "Start it" : `Start ${chosen.length} of ${waiting.length}`}
    </Button>
  {/snippet}
</Dialog>

<style>
  section {
    display: grid;
    gap: var(--s2);
  }
  strong {
    font-weight: 600;
  }
</style>
