<script lang="ts">
  import { view } from "@/backend";
  import { inputAt, type Sheet } from "./fields";

  /** The control for a value that holds no other fields. */
  interface Props {
    label: string;
    sheet: Sheet;
    input: view.Input;
    value: view.Value;
    required: boolean;
    placeholder: string;
    isInvalid: boolean;
    describedBy: string | undefined;
    ontype: (text: string) => void;
    onchange: (value: view.Value) => void;
  }

  const { label, sheet, input, value, required, placeholder, isInvalid, describedBy, ontype, onchange }: Props =
    $props();
  const { Given, None, Raw } = view.ValueMode;
  const TRUE_OR_FALSE = [
    { value: "true", label: "true" },
    { value: "false", label: "false" },
  ];
  const MOST_ROWS = 10;
  const ROW_LENGTH = 48;
  const kind = $derived(value.mode === Raw ? view.InputKind.Json : input.kind);
  const text = $derived(value.text ?? "");
  const rows = $derived.by(() => {
    const lines = text.split("\n", MOST_ROWS).map((line) => Math.ceil(line.length / ROW_LENGTH) || 1);
    const total = lines.reduce((sum, rows) => sum + rows, 0);
    return Math.min(total, MOST_ROWS);
  });
  const shared = $derived({ "aria-label": label, "aria-invalid": isInvalid, "aria-describedby": describedBy });
  const typed = $derived({
    ...shared,
    placeholder,
    spellcheck: false,
    autocapitalize: "off" as const,
    "aria-required": required,
  });

  function isChosen(option: view.Option): boolean {
    return value.items?.some((item) => item.text === option.value) ?? false;
  }

  function toggle(option: view.Option): void {
    const others = value.items?.filter((item) => item.text !== option.value) ?? [];
    const items = isChosen(option) ? others : [...others, { mode: Given, text: option.value }];
    onchange(items.length > 0 || required ? { mode: Given, items } : { mode: None });
  }
</script>

{#if kind === view.InputKind.Choices}
  <fieldset tabindex="-1" aria-label={label} aria-describedby={describedBy} data-faulty={isInvalid || undefined}>
    {#each inputAt(sheet, input.rest).options ?? [] as option}
      <label class="row wrap">
        <input type="checkbox" checked={isChosen(option)} onchange={() => toggle(option)}>{option.label}
      </label>
    {/each}
    {#if !value.items?.length}
      <span class="muted small">{value.mode === Given ? "[] (empty list)" : placeholder}</span>
    {/if}
  </fieldset>
{:else if required && text && input.options?.length === 1}
  <code class="constant wrap">{input.options[0]?.label}</code>
{:else if kind === view.InputKind.Choice || kind === view.InputKind.Boolean}
  <select class={{ muted: !text }} aria-required={required} {...shared} bind:value={() => text, ontype}>
    <option value="">{placeholder || "Not set"}</option>
    {#each input.options ?? TRUE_OR_FALSE as option}
      <option value={option.value}>{option.label}</option>
    {/each}
  </select>
{:else if input.secret}
  <input type="password" autocomplete="off" {...typed} bind:value={() => text, ontype}>
{:else if kind === view.InputKind.Number}
  <input type="text" inputmode="decimal" autocomplete="off" {...typed} bind:value={() => text, ontype}>
{:else}
  <textarea class={{ mono: kind === view.InputKind.Json }} {rows} {...typed} bind:value={() => text, ontype}></textarea>
{/if}

<style>
  fieldset {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 var(--s4);
  }
  label {
    gap: 6px;
    min-height: 26px;
  }
  .constant {
    padding-left: 9px;
  }
  select {
    text-overflow: ellipsis;
  }
</style>
