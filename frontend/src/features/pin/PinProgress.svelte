<script lang="ts">
  import { Pins, view } from "@/backend";
  import { feed } from "@/state/feed.svelte";
  import { STEP_WORDS } from "@/state/pins.svelte";

  /** One line on all the pinning under way, which goes on wherever the user is. */
  const all = $derived(feed.snapshot.activity.pins ?? []);
  const finished = $derived(all.filter((work) => work.step === view.PinStep.Finished).length);
  const current = $derived(all.find((work) => work.step !== view.PinStep.Finished));
</script>

{#if current}
  <span class="clip toned" data-tone="accent" data-pinning>
    {current.name}: {STEP_WORDS[current.step].toLowerCase()}…
    {#if all.length > 1}
      {finished} of {all.length} ready
    {/if}
  </span>
  <button type="button" aria-label="Cancel pinning" onclick={() => Pins.Cancel("")}>Cancel</button>
{/if}

<style>
  button {
    flex: none;
    height: 24px;
    margin-right: var(--s3);
    color: var(--text);
    text-decoration: underline;
  }
</style>
