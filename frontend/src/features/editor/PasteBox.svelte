<script lang="ts">
  import ClipboardPaste from "@lucide/svelte/icons/clipboard-paste";
  import { Editor, problemOf, type view } from "@/backend";
  import Button from "@/ui/Button.svelte";

  interface Props {
    /** Gets the first server of new text. */
    onfound: (pasted: view.Pasted) => void;
    /** Gets the one that the user chooses among several. */
    onpick: (pasted: view.Pasted) => void;
  }

  const { onfound, onpick }: Props = $props();
  let text = $state("");
  let found = $state.raw<view.Pasted[]>([]);
  let fault = $state("");

  async function read(): Promise<void> {
    const asked = text;
    const result = asked.trim() ? await Editor.Paste(asked).catch(problemOf) : [];
    if (asked !== text) return;
    found = Array.isArray(result) ? result : [];
    fault = Array.isArray(result) ? "" : `${result.cause} ${result.remedy ?? ""}`;
    if (found[0]) onfound(found[0]);
  }
</script>

<div class="paste">
  <ClipboardPaste size={15} />
  <textarea
    aria-label="Paste a server"
    placeholder="Paste a JSON or TOML snippet, a command or a URL to fill the form"
    rows={Math.min(3, text.split("\n").length)}
    spellcheck="false"
    data-autofocus
    bind:value={text}
    oninput={read}
  ></textarea>
  {#if fault}
    <p class="small toned wrap" data-tone="danger" role="alert">{fault}</p>
  {/if}
  {#if found.length > 1}
    <div class="choices row small">
      <span class="muted">It holds {found.length} servers. Fill in:</span>
      {#each found.slice(0, 30) as pasted, index (index)}
        <Button small onclick={() => onpick(pasted)}>{pasted.draft.name}</Button>
      {/each}
    </div>
  {/if}
</div>

<style>
  .paste {
    position: relative;
    display: grid;
    gap: var(--s1);
  }
  .paste > :global(svg) {
    position: absolute;
    top: 10px;
    left: 10px;
    color: var(--muted);
  }
  textarea {
    padding: 7px var(--s2) 7px 33px;
    border-style: dashed;
    background: var(--hover);
  }
  .choices {
    flex-wrap: wrap;
    gap: var(--s1);
  }
</style>
