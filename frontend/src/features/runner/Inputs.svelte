<script lang="ts">
  import type { view } from "@/backend";
  import Button from "@/ui/Button.svelte";
  import Field from "@/ui/Field.svelte";

  interface Props {
    inputs: view.Input[];
    values: Record<string, string>;
    faults?: Record<string, string>;
    suggestions?: Record<string, string[]>;
    oneLine?: boolean;
    onchange: (name: string, text: string) => void;
  }

  const { inputs, values, faults = {}, suggestions, oneLine = false, onchange }: Props = $props();
  const MOST_SUGGESTED = 12;
  const YES_NO = [
    { value: "true", label: "Yes" },
    { value: "false", label: "No" },
  ];

  function labelOf(input: view.Input): string {
    return input.required ? `${input.label} (required)` : input.label;
  }

  function optionsOf(input: view.Input): view.Option[] | undefined {
    const options = input.kind === "boolean" ? YES_NO : input.options;
    return options && [{ value: "", label: "Not set" }, ...options];
  }

  // Each option is a JSON literal, and the value a JSON array of them.
  function isChosen(input: view.Input, option: view.Option): boolean {
    return `,${values[input.name]?.slice(1, -1)},`.includes(`,${option.value},`);
  }

  function toggle(input: view.Input, toggled: view.Option): void {
    const chosen = input.options?.filter((option) => isChosen(input, option) !== (option === toggled)) ?? [];
    onchange(input.name, chosen.length > 0 ? `[${chosen.map((option) => option.value).join(",")}]` : "");
  }
</script>

{#each inputs as input (input.name)}
  {#if input.kind === "choices"}
    <fieldset>
      <legend class="small wrap">{labelOf(input)}</legend>
      {#each input.options ?? [] as option}
        <label class="row"
          ><input
            type="checkbox"
            checked={isChosen(input, option)}
            onchange={() => toggle(input, option)}
          >{option.label}</label
        >
      {/each}
      <p class="small toned wrap" data-tone={faults[input.name] ? "danger" : "neutral"}>
        {faults[input.name] ?? input.description}
      </p>
    </fieldset>
  {:else}
    <Field
      label={labelOf(input)}
      hint={[input.description, input.example && `Like ${input.example}`].filter(Boolean).join(" ")}
      fault={faults[input.name]}
      options={optionsOf(input)}
      lines={input.kind === "json" ? 2 : input.kind === "text" && !input.secret && !oneLine ? 1 : undefined}
      secret={input.secret}
      mono={input.kind === "json"}
      placeholder={input.kind === "json" ? "JSON" : undefined}
      bind:value={() => values[input.name] ?? "", (text) => onchange(input.name, text)}
    />
    {const offered = $derived(
      suggestions?.[input.name]?.filter((text) => text !== values[input.name]).slice(0, MOST_SUGGESTED) ?? [],
    )}
    {#if offered.length > 0}
      <fieldset class="suggestions" aria-label="Suggestions for {input.label}">
        {#each offered as text}
          <Button small onclick={() => onchange(input.name, text)}><span class="clip">{text}</span></Button>
        {/each}
      </fieldset>
    {/if}
  {/if}
{/each}

<style>
  fieldset {
    display: flex;
    flex-wrap: wrap;
    gap: 6px var(--s4);
    padding: 0;
    border: 0;
  }
  .suggestions {
    gap: 6px;
    margin-top: calc(-1 * var(--s1));
  }
  .suggestions span {
    max-width: 240px;
  }
  legend {
    padding: 0 0 var(--s1);
    font-weight: 500;
  }
  label {
    min-height: 24px;
  }
  p {
    width: 100%;
  }
</style>
