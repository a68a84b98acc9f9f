<script lang="ts">
  import ArrowLeft from "@lucide/svelte/icons/arrow-left";
  import ArrowRight from "@lucide/svelte/icons/arrow-right";
  import { logring, type view } from "@/backend";
  import Json from "./Json.svelte";

  /** One message of the protocol, which opens to its JSON. */
  const { line, isOpen, ontoggle }: { line: view.TraceLine; isOpen: boolean; ontoggle: () => void } = $props();
  const isSent = $derived(line.kind === logring.Kind.Sent);
  const Arrow = $derived(isSent ? ArrowRight : ArrowLeft);
  const tone = $derived.by(() => {
    if (line.isError) return "danger";
    if (isSent) return "accent";
    return line.isCut ? "neutral" : "ok"; // the end of a message may say that it is an error
  });
</script>

<button type="button" class="row mono" aria-expanded={isOpen} onclick={ontoggle}>
  <span class="when muted">{line.when}</span>
  <span class="title row toned" data-tone={tone}>
    <Arrow size={12} />
    <span class="visually-hidden">{isSent ? "Sent" : "Received"}{line.isError ? " an error" : ""}:</span>
    <span class="clip">{line.title}</span>
  </span>
  <span class="grow clip muted">{line.text}</span>
</button>
{#if isOpen}
  <div class="whole">
    {#if line.isCut}
      <p class="muted small">
        Only its start is kept. Messages of up to 256 KiB are whole while the workbench is open: restart, or run again.
      </p>
    {/if}
    <Json label="The message" text={line.json ?? ""} />
  </div>
{/if}

<style>
  button {
    position: relative;
    width: 100%;
    height: 24px;
    padding: 0 var(--s3);
    outline-offset: -2px;
  }
  button:hover {
    background: var(--sunken);
  }
  .when {
    flex: none;
    min-width: 8ch;
  }
  .title {
    flex: none;
    max-width: 75%;
    gap: 6px;
  }
  .whole {
    padding: 2px var(--s3) var(--s2);
  }
  p {
    margin-bottom: var(--s1);
  }
  @container (width < 300px) {
    .when {
      display: none;
    }
  }
</style>
