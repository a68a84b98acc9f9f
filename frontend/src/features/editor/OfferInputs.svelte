<script lang="ts">
  import { view } from "@/backend";
  import Callout from "@/ui/Callout.svelte";
  import Disclosure from "@/ui/Disclosure.svelte";
  import Field from "@/ui/Field.svelte";
  import { counted } from "@/ui/format";
  import type { EditorSession } from "./session.svelte";

  const { offer, session }: { offer: view.Offer; session: EditorSession } = $props();
  // svelte-ignore state_referenced_locally
  const inputs = offer.inputs ?? [];
  const values = $state(Object.fromEntries(inputs.map((input) => [input.name, input.default])));
  const required = inputs.filter((input) => !input.optional);
  const optional = inputs.filter((input) => input.optional);
  // With nothing required, an optional value is often the one that matters, such as a token.
  let showsOptional = $state(required.length === 0);

  function isMissing(input: view.OfferInput): boolean {
    return !input.optional && !values[input.name]?.trim();
  }

  function choicesOf(input: view.OfferInput): { value: string; label: string }[] | undefined {
    const choices = input.choices?.map((choice) => ({ value: choice, label: choice }));
    return choices && input.optional ? [{ value: "", label: "Not set" }, ...choices] : choices;
  }

  $effect(() => {
    session.blocker = inputs.some(isMissing) ? "A required value is missing." : "";
    session.fillFromCatalog(offer.id, $state.snapshot(values));
    return () => {
      session.blocker = "";
    };
  });

  const exactLines = $derived([session.review.value?.target, session.draft.fields.env, session.draft.fields.headers]);
</script>

{#if offer.unreviewed}
  <Callout tone="warning"
    >Anyone can list a server in the Registry, and this one is unreviewed. Read what it will do.</Callout
  >
{/if}
{#if offer.missing}
  <Callout tone="warning">It needs {offer.runner}, which is not on your PATH.</Callout>
{/if}
{#snippet field(input: view.OfferInput)}
  <Field
    label={input.label}
    mono
    autofocus={!input.optional}
    secret={input.secret && !values[input.name]?.startsWith("$")}
    options={choicesOf(input)}
    placeholder={input.placeholder}
    hint={input.hint}
    fault={session.submitted && isMissing(input) ? "This is required." : undefined}
    bind:value={() => values[input.name] ?? "", (text) => (values[input.name] = text)}
  />
{/snippet}

{#each required as input (input.name)}
  {@render field(input)}
{/each}
{#if optional.length > 0}
  <Disclosure label={counted(optional.length, "optional value")} bind:open={showsOptional}>
    {#each optional as input (input.name)}
      {@render field(input)}
    {/each}
  </Disclosure>
{/if}
{#if offer.runner === view.PackageRunner.Npx || offer.runner === view.PackageRunner.Uvx}
  <label class="row">
    <input type="checkbox" aria-label="Pin its version" bind:checked={session.pinsOnSave}>
    <span>Pin its version <span class="muted">so that it changes only when you update it</span></span>
  </label>
{/if}
<div class="exact">
  <h3 class="small">{offer.runner ? "The exact command" : "The exact address"}</h3>
  <pre class="well">{exactLines.filter(Boolean).join("\n")}</pre>
  {#each [...new Set(Object.values(session.review.value?.hints ?? {}))] as hint (hint)}
    {#if !session.blocker}
      <p class="small toned wrap" data-tone="warning">{hint}</p>
    {/if}
  {/each}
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
