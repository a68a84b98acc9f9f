<script lang="ts">
  import Disclosure from "@/ui/Disclosure.svelte";
  import { EXPOSURES, exposureOf } from "@/ui/exposure";
  import Field from "@/ui/Field.svelte";
  import { ADVANCED, BASIC, type FieldSpec } from "./fields";

  interface Props {
    values: Record<string, string>;
    faults: Record<string, string>;
    warnings: Record<string, string>;
  }

  const { values = $bindable(), faults, warnings }: Props = $props();
  let advanced = $state(false);

  $effect(() => {
    if (ADVANCED.some((spec) => faults[spec.key])) advanced = true;
  });
</script>

{#snippet field({ key, half, only: _, ...spec }: FieldSpec)}
  <div class={{ half }}>
    <Field
      {...spec}
      bind:value={() => values[key] ?? "", (text) => (values[key] = text)}
      fault={faults[key]}
      warning={warnings[key]}
    />
  </div>
{/snippet}

{#snippet group(specs: FieldSpec[])}
  {#each specs.filter((spec) => (spec.only ?? values.transport) === values.transport) as spec (spec.key)}
    {@render field(spec)}
  {/each}
{/snippet}

<div class="grid">
  {@render group(BASIC)}
  {@render field({
    key: "exposure",
    label: "Exposure",
    half: true,
    options: EXPOSURES,
    hint: exposureOf(values.exposure ?? "").meaning,
  })}
</div>
<Disclosure label="Advanced" bind:open={advanced}><div class="grid">{@render group(ADVANCED)}</div></Disclosure>

<style>
  .grid {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--s3);
  }
  .grid > div:not(.half) {
    grid-column: 1 / -1;
  }
</style>
