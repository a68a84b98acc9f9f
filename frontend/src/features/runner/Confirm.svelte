<script lang="ts">
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import type { Bench, Unconfirmed } from "./bench.svelte";

  /** Asks before a tool that may change something. */
  const { bench, call }: { bench: Bench; call: Unconfirmed } = $props();
  let remembers = $state(false);

  function goAhead(): void {
    if (remembers) bench.memory.setRunsUnasked(call.tool, true);
    void bench.send(call);
  }

  /** Takes the focus while it asks, and then gives it back. */
  function borrowFocus(button: HTMLElement): () => void {
    const before = document.activeElement;
    button.focus();
    return () => {
      const hasMovedOn = document.activeElement?.closest("input:not([type=checkbox]), textarea, select, [role]");
      if (before instanceof HTMLElement && !hasMovedOn) before.focus();
    };
  }
</script>

<Callout tone="warning">
  <p>
    <code>{call.tool.label}</code>
    {call.tool.destructive ? "is marked destructive." : "is not marked read-only, so it may change something."}
  </p>
  <label class="row small">
    <input type="checkbox" bind:checked={remembers}>Do not ask about it again until Patchbay closes
  </label>
  {#snippet actions()}
    <Button small kind="danger" onclick={goAhead} {@attach borrowFocus}>Run it anyway</Button>
    <Button small onclick={() => (bench.unconfirmed = undefined)}>Not now</Button>
  {/snippet}
</Callout>

<style>
  label {
    min-height: 24px;
    margin-block: var(--s1);
  }
</style>
