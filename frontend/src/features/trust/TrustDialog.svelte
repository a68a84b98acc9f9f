<script lang="ts">
  import { view, Workspaces } from "@/backend";
  import { Action, Query } from "@/state/async.svelte";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { announce } from "@/state/toasts.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import Disclosure from "@/ui/Disclosure.svelte";
  import { baseName } from "@/ui/format";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import { standingOf } from "./standing";

  const { onclose }: { onclose: () => void } = $props();
  const { path, parent } = feed.workspace;
  const gated = $derived(
    feed.workspace.gated?.map((item) => (item.startsWith(path) ? item.slice(path.length + 1) : tidyPath(item))),
  );
  const standing = $derived(standingOf(feed.workspace, tidyPath));
  let peeking = $state(false);
  const peek = new Query(() => (peeking ? feed.after(Workspaces.Peek()) : undefined));
  const deciding = new Action();

  const answers = [
    { answer: view.TrustAnswer.Trust, label: "Trust", detail: "Saved for Pi and Patchbay" },
    { answer: view.TrustAnswer.TrustParent, label: "Trust parent folder", detail: `Everything in ${tidyPath(parent)}` },
    { answer: view.TrustAnswer.TrustWindow, label: "Trust for this window only", detail: "Nothing is saved" },
    { answer: view.TrustAnswer.Deny, label: "Do not trust", detail: "Saved for Pi and Patchbay" },
    { answer: view.TrustAnswer.DenyWindow, label: "Do not trust for this window only", detail: "Nothing is saved" },
  ];

  async function decide(answer: view.TrustAnswer): Promise<void> {
    announce(await Workspaces.Decide(path, answer));
    onclose();
  }
</script>

<Dialog title="Trust {baseName(path)}?" size="medium" {onclose}>
  {#if standing}
    <Callout tone={feed.workspace.trusted ? "ok" : "neutral"}>{standing.text}</Callout>
  {/if}
  <p>
    Trust lets Pi and Patchbay load the configuration in <strong class="wrap">{tidyPath(path)}</strong> and run what it
    names, with your rights. Your global servers then start inside it too.
  </p>
  {#if gated}
    <ul class="well mono wrap" aria-label="What needs trust">
      {#each gated as item (item)}
        <li>{item}</li>
      {/each}
    </ul>
  {:else}
    <p class="muted">It holds no Pi configuration yet.</p>
  {/if}
  {#if gated?.some((item) => item.endsWith("mcp.json"))}
    <Disclosure label="Show what its servers would run" bind:open={peeking}>
      <ProblemBox problem={peek.problem} tone="warning" />
      {#each peek.value ?? [] as server, index (index)}
        <div class="well">
          <h3 class="wrap">{server.name}</h3>
          {#each server.lines ?? [] as line}
            <pre class="muted">{line}</pre>
          {/each}
        </div>
      {:else}
        {#if peek.value}
          <p class="muted">It defines no servers.</p>
        {/if}
      {/each}
    </Disclosure>
  {/if}
  <div class="answers">
    {#each answers as { answer, label, detail } (answer)}
      <button
        type="button"
        class="row"
        data-answer={answer}
        aria-current={answer === standing?.answer}
        onclick={() => deciding.run(() => decide(answer))}
      >
        <strong>{label}</strong>
        {#if answer === standing?.answer}
          <Badge tone="accent">in force</Badge>
        {/if}
        <span class="detail clip muted small">{detail}</span>
      </button>
    {/each}
  </div>
  {#snippet status()}
    <ProblemBox problem={deciding.problem} />
  {/snippet}
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
  {/snippet}
</Dialog>

<style>
  strong {
    font-weight: 500;
  }
  .answers {
    overflow: hidden;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
  }
  button {
    width: 100%;
    padding: var(--s2) var(--s3);
    outline-offset: -2px;
  }
  button strong {
    flex: none;
  }
  button + button {
    border-top: 1px solid var(--line);
  }
  .detail {
    margin-left: auto;
  }
  [aria-current="true"] {
    box-shadow: inset 3px 0 var(--accent-solid);
  }
  button:hover {
    background: var(--accent-soft);
  }
</style>
