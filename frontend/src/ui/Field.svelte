<script lang="ts">
  interface Props {
    label: string;
    value: string;
    /** Makes it a text area that starts with this many lines. */
    lines?: number;
    options?: { value: string; label: string }[];
    hint?: string;
    warning?: string;
    fault?: string;
    placeholder?: string;
    mono?: boolean;
    secret?: boolean;
    autofocus?: boolean;
  }

  let {
    label,
    value = $bindable(),
    lines,
    options,
    hint,
    warning,
    fault,
    placeholder,
    mono,
    secret,
    autofocus,
  }: Props = $props();
  const id = $props.id();
  const note = $derived(fault || warning || hint);
  const shared = $derived({
    id,
    placeholder,
    class: { mono },
    spellcheck: false,
    autocapitalize: "off" as const,
    "aria-invalid": Boolean(fault),
    "aria-describedby": note ? `${id}-note` : undefined,
    "data-autofocus": autofocus || undefined,
  });
</script>

<div class="field">
  <label for={id} class="wrap">{label}</label>
  {#if options}
    <select bind:value {...shared}>
      {#each options as option (option.value)}
        <option value={option.value}>{option.label}</option>
      {/each}
    </select>
  {:else if lines}
    <textarea
      bind:value
      rows={Math.min(Math.max(lines, value.split("\n").length), Math.max(lines, 10))}
      {...shared}
    ></textarea>
  {:else}
    <input bind:value type={secret ? "password" : "text"} autocomplete="off" {...shared}>
  {/if}
  {#if note}
    <p id="{id}-note" class="small toned wrap" data-tone={fault ? "danger" : warning ? "warning" : "neutral"}>{note}</p>
  {/if}
</div>

<style>
  .field {
    display: flex;
    flex-direction: column;
    gap: var(--s1);
  }
  label {
    font-size: var(--small);
    font-weight: 500;
  }
</style>
