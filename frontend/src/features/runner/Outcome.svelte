<script lang="ts">
  import Link from "@lucide/svelte/icons/link";
  import { Runner, view } from "@/backend";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Changes from "./Changes.svelte";
  import Faults from "./Faults.svelte";
  import Json from "./Json.svelte";
  import Keep from "./Keep.svelte";
  import { verdictOn } from "./verdict";

  const { outcome, onfollow }: { outcome: view.Outcome; onfollow: (link: view.Block) => void } = $props();
  const { BlockKind } = view;
  const isText = (block: view.Block): boolean => block.kind === BlockKind.Text || block.kind === BlockKind.Json;

  function captionOf(block: view.Block): string {
    const what = isText(block) ? "" : block.text;
    return [block.label, what].filter(Boolean).join(" · ") || (block.kind === BlockKind.Json ? "JSON" : "text");
  }
</script>

<ProblemBox problem={outcome.problem} tone={verdictOn(outcome).tone} />
{#if outcome.flaws}
  <Callout tone={verdictOn(outcome).tone}>
    <p>The result breaks the protocol.</p>
    <ul>
      {#each outcome.flaws as flaw}
        <li><code>{flaw.text}</code> {flaw.inPi}</li>
      {/each}
    </ul>
  </Callout>
{/if}
{#if outcome.mismatches}
  <Callout tone="warning">
    <p>The result does not fit the tool's output schema.</p>
    <Faults faults={outcome.mismatches} most={8} />
  </Callout>
{/if}
{#if outcome.earlier}
  <Changes outcomeId={outcome.id} earlier={outcome.earlier} />
{/if}
{#if outcome.shortened}
  <Callout>It is long, so only its start and its end are shown. Saving keeps all of it.</Callout>
{/if}
{#each outcome.blocks ?? [] as block}
  <div class="block" data-part={block.kind}>
    {#if block.fileName}
      <Keep
        caption={captionOf(block)}
        text={isText(block) ? block.text : undefined}
        fileName={block.fileName}
        save={(path) => Runner.SavePart(outcome.id, block.part, path)}
      />
    {/if}
    {#if block.kind === BlockKind.Image}
      <img src={block.source} alt="Returned by the server">
    {:else if block.kind === BlockKind.Audio}
      <!-- biome-ignore lint/a11y/useMediaCaption: a server sends no captions -->
      <audio controls src={block.source}></audio>
    {:else if block.kind === BlockKind.Json}
      <Json label={block.label || "The result's JSON"} text={block.text} />
    {:else if block.kind === BlockKind.Link}
      <div class="framed row">
        <Link size={14} />
        <span class="grow wrap">{block.label} <code class="address muted">{block.text}</code></span>
        <Button small aria-label="Read {block.text}" onclick={() => onfollow(block)}>Read</Button>
      </div>
    {:else if block.kind === BlockKind.Text}
      <pre class="framed">{block.text}</pre>
    {/if}
  </div>
{:else}
  {#if !outcome.problem && !outcome.flaws}
    <p class="muted">
      {outcome.kind === view.RequestKind.Restart ? "The server has started afresh." : "It has no content."}
    </p>
  {/if}
{/each}
{#if outcome.hasOutputSchema && !outcome.mismatches}
  <p class="small toned" data-tone="ok">It fits the tool's output schema.</p>
{/if}

<style>
  .block + .block {
    margin-top: calc(-1 * var(--s1));
  }
  .framed {
    padding: var(--s2) 10px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--hover);
  }
  pre {
    line-height: 1.55;
  }
  .address {
    display: block;
  }
  img,
  audio {
    display: block;
    max-width: 100%;
  }
  img {
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
</style>
