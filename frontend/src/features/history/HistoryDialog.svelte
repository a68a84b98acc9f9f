<script lang="ts">
  import History from "@lucide/svelte/icons/history";
  import { Servers, type view } from "@/backend";
  import { Action, Query } from "@/state/async.svelte";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { announce } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import Empty from "@/ui/Empty.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";

  const changes = new Query(() => feed.after(Servers.RecentChanges()));
  const replaying = new Action();

  function replay({ id, undone }: view.PastChange): void {
    void replaying.run(async () => announce(await (undone ? Servers.Redo(id) : Servers.Undo(id))));
  }
</script>

<Dialog title="Recent changes" size="medium" onclose={ui.close}>
  {#if changes.value?.length === 0}
    <Empty
      icon={History}
      title="No changes yet"
      text="What you change in this window is listed here, to undo or redo."
    />
  {:else if changes.value}
    <p class="muted">Each can be undone on its own, unless the same value has changed since.</p>
    <ol>
      {#each changes.value as change (change.id)}
        {const verb = $derived(change.undone ? "Redo" : "Undo")}
        <li class="row">
          <time class="muted small">{new Date(change.at).toLocaleTimeString(undefined, { timeStyle: "short" })}</time>
          <div class="grow wrap">
            <p class={{ muted: change.undone }}>{change.summary}</p>
            {#if change.files}
              <p class="muted small">{change.files.map(tidyPath).join(", ")}</p>
            {/if}
          </div>
          {#if change.undone}
            <Badge>undone</Badge>
          {/if}
          {#if change.permanent}
            <span class="muted small">Cannot be undone</span>
          {:else}
            <Button small aria-label="{verb}: {change.summary}" onclick={() => replay(change)}>{verb}</Button>
          {/if}
        </li>
      {/each}
    </ol>
  {/if}
  {#snippet status()}
    <ProblemBox problem={replaying.problem ?? changes.problem} />
  {/snippet}
</Dialog>

<style>
  ol {
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  li {
    gap: var(--s3);
    min-height: 44px;
    padding: 6px var(--s3);
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  time {
    flex: none;
    font-variant-numeric: tabular-nums;
  }
</style>
