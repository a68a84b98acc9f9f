<script lang="ts">
  import type { view } from "@/backend";
  import Children from "./Children.svelte";
  import FormField from "./FormField.svelte";
  import { inputAt, type Sheet } from "./fields";

  interface Props {
    form: view.Form;
    value: view.Value;
    faults: view.Fault[];
    submitted: boolean;
    onchange: (value: view.Value) => void;
  }

  const { form, value, faults, submitted, onchange }: Props = $props();
  const sheet = $derived<Sheet>({
    inputs: form.inputs ?? [],
    faults: new Map(faults.toReversed().map(({ at, text }) => [at, text])), // a field shows its first
    submitted,
  });
  const whole = $derived(inputAt(sheet, 0));
  const fault = $derived(submitted ? sheet.faults.get("") : undefined);
</script>

<div class="stack">
  {#if whole.shapes}
    <FormField {sheet} input={whole} {value} at="" path="" label="arguments" required {onchange} />
  {:else}
    {#if fault}
      <p class="small toned" data-tone="danger" role="alert">{fault}</p>
    {/if}
    {#if !whole.members && !value.items?.length}
      <p class="muted">It takes no arguments.</p>
    {:else}
      <Children {sheet} input={whole} {value} at="" path="" {onchange} />
    {/if}
  {/if}
</div>

<style>
  div {
    container-type: inline-size;
  }
</style>
