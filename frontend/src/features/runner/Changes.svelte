<script lang="ts" module>
  // Someone who is changing a server wants to see the difference after every run.
  let open = $state(false);
</script>

<script lang="ts">
  import { Runner, type view } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import Diff from "@/ui/Diff.svelte";
  import Disclosure from "@/ui/Disclosure.svelte";

  /** How a result stands to the last that the same request gave. */
  const { outcomeId, earlier }: { outcomeId: number; earlier: view.EarlierRun } = $props();
  const changes = new Query(() => (open && earlier.differs ? Runner.Changes(outcomeId) : undefined));
</script>

<div class="small" data-changes>
  {#if earlier.differs}
    <Disclosure label="Changed since {earlier.time}" bind:open>
      {#if changes.value}
        <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
        <section aria-label="The lines that differ" tabindex="0"><Diff text={changes.value} /></section>
      {:else if changes.problem}
        <p class="muted">{changes.problem.cause}</p>
      {:else if changes.value === ""}
        <p class="muted">They differ only in spacing, or in a value that is masked.</p>
      {/if}
    </Disclosure>
  {:else}
    <p class="same muted">The same as at {earlier.time}</p>
  {/if}
</div>

<style>
  div {
    display: grid;
    gap: var(--s1);
    margin: calc(-1 * var(--s1)) 0;
  }
  /* The result itself must stay within reach. */
  section {
    max-height: 30vh;
    overflow: auto;
  }
  .same {
    line-height: 24px;
  }
</style>
