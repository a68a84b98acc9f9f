<script lang="ts" generics="Value extends string">
  interface Props {
    label: string;
    value: Value;
    options: { value: Value; label: string; disabled?: boolean }[];
    onchange: (value: Value) => void;
  }

  const { label, value, options, onchange }: Props = $props();
  const name = $props.id();

  // The browser checks a radio by itself. That is taken back, since the owner may refuse the choice, and a radio
  // that stayed checked could not be chosen again.
  function choose(radio: HTMLInputElement, chosen: Value): void {
    onchange(chosen);
    for (const other of radio.closest("[role=radiogroup]")?.querySelectorAll("input") ?? []) {
      other.checked = other.value === value;
    }
  }
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label class={{ chosen: option.value === value, disabled: option.disabled }}>
      <input
        type="radio"
        {name}
        disabled={option.disabled}
        checked={option.value === value}
        value={option.value}
        onchange={(event) => choose(event.currentTarget, option.value)}
      >
      {option.label}
    </label>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    padding: 2px;
    border-radius: 7px;
    background: var(--sunken);
  }
  label {
    position: relative;
    flex: 1 0 auto;
    padding: 0 10px;
    border-radius: 5px;
    color: var(--muted);
    font-weight: 500;
    line-height: 26px;
    text-align: center;
    white-space: nowrap;
  }
  .chosen {
    background: light-dark(white, #373a46);
    box-shadow: 0 1px 2px rgb(0 0 0 / 0.14);
    color: var(--text);
  }
  .disabled {
    opacity: 0.5;
  }
  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }
  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
  }
</style>
