<script lang="ts">
  import type { view } from "@/backend";
  import Callout from "@/ui/Callout.svelte";
  import Field from "@/ui/Field.svelte";
  import type { EditorSession } from "./session.svelte";

  const { offer, session }: { offer: view.Offer; session: EditorSession } = $props();
  // svelte-ignore state_referenced_locally
  const inputs = offer.inputs ?? [];
  const values = $state(Object.fromEntries(inputs.map((input) => [input.name, input.default])));
  const SECRET_HINT = "Enter it, or $\u{7b}NAME} to read it from a variable.";

  $effect(() => {
    session.blocker = inputs.some((input) => !values[input.name]?.trim()) ? "A required value is missing." : "";
    void session.fillFromCatalog(offer.id, $state.snapshot(values));
    return () => {
      session.blocker = "";
    };
  });
</script>

{#if offer.unreviewed}
  <Callout tone="warning"
    >Anyone can list a server in the Registry, and this one is unreviewed. Read what it will do.</Callout
  >
{/if}
{#if offer.missing}
  <Callout tone="warning">It needs {offer.runner}, which is not on your PATH.</Callout>
{/if}
{#each inputs as input (input.name)}
  <Field
    label={input.label}
    mono
    autofocus
    secret={input.secret && !values[input.name]?.startsWith("$")}
    options={input.choices?.map((choice) => ({ value: choice, label: choice }))}
    hint={[input.hint, input.secret && SECRET_HINT].filter(Boolean).join(" ")}
    fault={session.submitted && !values[input.name]?.trim() ? "This is required." : undefined}
    bind:value={() => values[input.name] ?? "", (text) => (values[input.name] = text)}
  />
{/each}
<div class="exact">
  <h3 class="small">{offer.runner ? "The exact command" : "The exact address"}</h3>
  <pre
    class="well"
  >{[session.review.value?.target, session.draft.fields.env, session.draft.fields.headers].filter(Boolean).join("\n")}</pre>
  <p class="muted small">Nothing runs until you test or add it.</p>
</div>

<style>
  .exact {
    display: grid;
    gap: var(--s1);
  }
  h3 {
    font-weight: 500;
  }
</style>
