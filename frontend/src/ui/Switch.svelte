<script lang="ts">
  interface Props {
    checked: boolean;
    label: string;
    tip?: string;
    disabled?: boolean;
    onchange: (checked: boolean) => void;
  }

  const { checked, label, tip, disabled = false, onchange }: Props = $props();
</script>

<button
  type="button"
  role="switch"
  aria-checked={checked}
  aria-label={label}
  data-tip={tip}
  {disabled}
  onclick={() => onchange(!checked)}
></button>

<style>
  button {
    position: relative;
    flex: none;
    width: 34px;
    height: 24px;
    border-radius: 12px;
  }
  button::before,
  button::after {
    position: absolute;
    border-radius: 9px;
    content: "";
  }
  button::before {
    inset: 3px 2px;
    background: light-dark(#8f93a0, #686c7b);
  }
  button::after {
    top: 5px;
    left: 4px;
    width: 14px;
    height: 14px;
    background: white;
    transition: left 0.1s;
  }
  [aria-checked="true"]::before {
    background: var(--accent-solid);
  }
  [aria-checked="true"]::after {
    left: 16px;
  }
  button:disabled {
    opacity: 0.4;
  }
</style>
