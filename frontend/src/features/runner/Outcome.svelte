<script lang="ts">
  import Link from "@lucide/svelte/icons/link";
  import { Runner, Shell, type view } from "@/backend";
  import { Action } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import { figure } from "@/ui/format";
  import ProblemBox from "@/ui/ProblemBox.svelte";

  interface Props {
    outcome: view.Outcome;
    /** Reads a linked resource. */
    onfollow?: (uri: string) => void;
  }

  const { outcome, onfollow }: Props = $props();
  const saving = new Action();
  let saved = $state("");

  async function save(): Promise<void> {
    const path = await Shell.ChooseSaveFile(
      feed.snapshot.home,
      outcome.blocks?.[0]?.label.match(/[\w-]+\.\w+$/)?.[0] ?? "result.txt",
    );
    if (path) saved = (await Runner.Save(outcome.id, path)).message;
  }
</script>

<section class="stack" aria-label="Result">
  <div class="row small">
    <h3>Result</h3>
    {#if outcome.isError}
      <Badge tone="danger">the tool reported an error</Badge>
    {/if}
    <span class="grow clip muted">{figure(outcome.milliseconds)} ms, at {outcome.time}</span>
    {#if outcome.blocks && !outcome.shortened}
      <Button small kind="quiet" title={saved} onclick={() => saving.run(save)}>{saved ? "Saved" : "Save…"}</Button>
    {/if}
  </div>
  {#if outcome.tool}
    <code class="clip muted">{outcome.tool} {outcome.arguments.slice(0, 200)}</code>
  {/if}
  <ProblemBox problem={outcome.problem} tone={outcome.problem?.code === "web-step" ? "accent" : "danger"} />
  {#if outcome.shortened}
    <Callout>
      {saved || "It is long, so only its start and its end are shown."}
      {#snippet actions()}
        <Button small onclick={() => saving.run(save)}>Save the whole…</Button>
      {/snippet}
    </Callout>
  {/if}
  <ProblemBox problem={saving.problem} />
  {#each outcome.blocks ?? [] as block, index (index)}
    <div class="block">
      {#if block.label && block.kind !== "link"}
        <span class="muted small clip">{block.label}</span>
      {/if}
      {#if block.kind === "image"}
        <img src={block.text} alt="Sent by the server">
      {:else if block.kind === "audio"}
        <!-- biome-ignore lint/a11y/useMediaCaption: a server's audio comes without captions -->
        <audio controls preload="none" src={block.text}></audio>
      {:else if block.kind === "link"}
        <div class="well row">
          <Link size={14} aria-hidden="true" />
          <span class="grow wrap">{block.label} <code class="muted">{block.text}</code></span>
          {#if onfollow}
            <Button small aria-label="Read {block.text}" onclick={() => onfollow(block.text)}>Read</Button>
          {/if}
        </div>
      {:else}
        <pre class="well">{block.text}</pre>
      {/if}
    </div>
  {:else}
    {#if !outcome.problem}
      <p class="muted">It has no content.</p>
    {/if}
  {/each}
</section>

<style>
  section {
    gap: var(--s2);
  }
  .block {
    display: grid;
    gap: 2px;
  }
  img {
    max-width: 100%;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
</style>
