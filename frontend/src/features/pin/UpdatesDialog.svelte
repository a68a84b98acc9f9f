<script lang="ts">
  import { onDestroy, onMount } from "svelte";
  import { Pins, type view } from "@/backend";
  import { Action } from "@/state/async.svelte";
  import { releases } from "@/state/pins.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";

  const checking = new Action();
  let found = $state.raw<view.Release[]>();

  function check(): void {
    void checking.run(async () => {
      found = undefined;
      found = (await Pins.Check()).toSorted((a, b) => Number(b.outdated) - Number(a.outdated));
      for (const release of found) releases.set(release.id, release);
    });
  }

  onMount(check);
  onDestroy(() => checking.busy && Pins.CancelCheck());
</script>

<Dialog title="Updates" size="medium" onclose={ui.close}>
  {#if checking.busy}
    <p class="muted" role="status">Asking your registry about each pinned server…</p>
  {:else if found?.length === 0}
    <p>No server is pinned.</p>
    <p class="muted">Until you pin one, npx or uvx chooses its version whenever it starts.</p>
  {:else if found}
    <ul>
      {#each found as release (release.id)}
        <li data-release={release.name}>
          <div class="row">
            <div class="grow">
              <h3 class="clip">{release.name}</h3>
              <p class="clip muted small"><code>{release.package}</code></p>
            </div>
            {#if release.outdated}
              <span class="versions">{release.current} → <strong>{release.latest}</strong></span>
              <Button
                small
                aria-label="Review {release.name}"
                onclick={() => ui.open({ kind: "update", id: release.id })}
              >
                Review…
              </Button>
            {:else}
              <span class="versions muted">{release.current} · {release.problem ? "not checked" : "up to date"}</span>
            {/if}
          </div>
          <ProblemBox problem={release.problem} tone="warning" />
        </li>
      {/each}
    </ul>
  {/if}
  {#snippet status()}
    <ProblemBox problem={checking.problem} />
  {/snippet}
  {#snippet footer()}
    <Button disabled={checking.busy} onclick={check}>Check again</Button>
    <Button kind="primary" onclick={ui.close}>{checking.busy ? "Cancel" : "Done"}</Button>
  {/snippet}
</Dialog>

<style>
  li {
    display: grid;
    gap: var(--s2);
    padding: var(--s2) 0;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  .versions {
    flex: none;
    font-variant-numeric: tabular-nums;
  }
</style>
