<script lang="ts">
  import KeyRound from "@lucide/svelte/icons/key-round";
  import { view } from "@/backend";
  import { type KeyPrompt, SSH_CAUTION } from "@/state/keys.svelte";
  import Button from "@/ui/Button.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import type { EditorSession } from "./session.svelte";

  /** Where each of a draft's keys is kept, or will be once it is saved. */
  const { session, review, prompt }: { session: EditorSession; review: view.KeyReview; prompt: KeyPrompt } = $props();
  const { Keychain, File } = view.KeyPlace;
  const keys = $derived(review.keys ?? []);
  const footnote = $derived(review.absent?.cause ?? (keys.length > 0 ? SSH_CAUTION : ""));

  function describe({ place, storedAs, sharedWith }: view.DraftKey): string {
    if (!storedAs && place === File) return "in the file, as plain text";
    if (!storedAs) return review.absent ? "needs another place" : "goes to your keychain";
    if (place === File) return "goes back to the file, as plain text";
    const others = sharedWith ? `, also for ${sharedWith.join(", ")}` : "";
    return `in your keychain as ${storedAs}${others}`;
  }

  function replace({ storedAs = "", sharedWith = [], problem }: view.DraftKey): void {
    const users = [session.draft.name, ...sharedWith];
    prompt.asked = { name: storedAs, isMissing: problem?.code === "key-missing", users };
  }
</script>

{#if keys.length > 0 || review.inline}
  <section aria-label="Keys">
    {#each keys as key (key.id)}
      {const isMissing = $derived(key.problem?.code === "key-missing")}
      {const text = $derived(key.problem?.cause ?? describe(key))}
      <fieldset class="key row" aria-label={key.label}>
        <KeyRound size={14} />
        <code class="clip">{key.label}</code>
        <span class="grow wrap small toned" data-tone={key.problem ? "warning" : "neutral"}>{text}</span>
        {#if !key.storedAs}
          <Segmented
            label="Where {key.label} is kept"
            value={key.place}
            options={[
              { value: Keychain, label: "Keychain", disabled: Boolean(key.problem) },
              { value: File, label: "File" },
            ]}
            onchange={(place) => session.placeKeys([key], place)}
          />
        {:else if key.place === File}
          <Button small onclick={() => session.placeKeys([key], Keychain)}>Keep in the keychain</Button>
        {:else}
          <Button small onclick={() => replace(key)}>{isMissing ? "Enter it…" : "Replace…"}</Button>
          {#if !isMissing}
            <Button small kind="quiet" onclick={() => session.placeKeys([key], File)}>Move back to the file</Button>
          {/if}
        {/if}
      </fieldset>
    {/each}
    <p class="muted small">{review.inline} {footnote}</p>
  </section>
{/if}

<style>
  section {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--s1);
    padding: var(--s2) var(--s3);
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  .key {
    min-height: 28px;
  }
  .key > :global(svg) {
    flex: none;
    color: var(--muted);
  }
  code {
    flex: none;
    max-width: 35%;
  }
</style>
