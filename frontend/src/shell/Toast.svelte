<script lang="ts">
  import X from "@lucide/svelte/icons/x";
  import { feed } from "@/state/feed.svelte";
  import { redo, toasts, undo } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import IconButton from "@/ui/IconButton.svelte";

  const SHOWN_MS = 9000;
  const toast = $derived(toasts.current);
  let held = $state(false);

  function dismiss(): void {
    toasts.current = undefined;
    held = false;
  }

  // The demo has its own history, so a toast's Undo holds only on the side that it came from.
  const isDemo = $derived(feed.snapshot.demo);
  $effect(() => {
    void isDemo;
    return dismiss;
  });

  $effect(() => {
    if (toast?.recoveries !== undefined && toast.recoveries !== feed.recoveries) dismiss();
  });

  $effect(() => {
    if (!toast || toast.isError || held) return;
    const timer = setTimeout(dismiss, SHOWN_MS);
    return () => clearTimeout(timer);
  });
</script>

<section
  aria-label="Notifications"
  aria-live="polite"
  onpointerenter={() => (held = true)}
  onpointerleave={() => (held = false)}
>
  {#if toast}
    <div class={["toast row", { error: toast.isError }]}>
      <div class="grow wrap">
        <strong data-tip={toast.text}>{toast.text}</strong>
        {#if toast.detail}
          <p class="muted small" data-tip={toast.detail}>{toast.detail}</p>
        {/if}
      </div>
      {#if toast.undoId}
        <Button small onclick={() => undo(toast.undoId)}>Undo</Button>
      {:else if toast.redoId}
        <Button small onclick={() => redo(toast.redoId)}>Redo</Button>
      {:else if toast.withHistory}
        <Button small onclick={() => ui.open({ kind: "history" })}>Recent changes</Button>
      {/if}
      <IconButton small icon={X} label="Dismiss" onclick={dismiss} />
    </div>
  {/if}
</section>

<style>
  section {
    position: fixed;
    z-index: 3;
    bottom: 40px;
    left: calc(var(--sidebar) + var(--s4));
    max-width: min(520px, 100vw - var(--sidebar) - 2 * var(--s4));
  }
  .toast {
    min-width: 300px;
    padding: 10px var(--s2) 10px var(--s4);
    border-radius: var(--radius-large);
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  .grow {
    margin-right: var(--s2);
  }
  .toast:not(.error) :is(strong, p) {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
    line-clamp: 4;
  }
  strong {
    font-weight: 500;
  }
  .error strong {
    color: var(--danger);
  }
</style>
