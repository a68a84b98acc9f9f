<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";

  /** A button that shows only an icon. Lists hold many, so it spreads no attributes, which is slow. */
  interface Props {
    icon: LucideIcon;
    /** Its name, and its tooltip. */
    label: string;
    small?: boolean;
    disabled?: boolean;
    /** Makes it a toggle. */
    pressed?: boolean;
    opensMenu?: boolean;
    /** Something other than the default is chosen in its menu. */
    lit?: boolean;
    onclick: (event: MouseEvent) => void;
  }

  const { icon: Icon, label, small, disabled, pressed, opensMenu, lit, onclick }: Props = $props();
</script>

<button
  type="button"
  class={{ small, lit }}
  aria-label={label}
  aria-pressed={pressed}
  aria-haspopup={opensMenu ? "menu" : undefined}
  data-tip={label}
  {disabled}
  {onclick}
>
  <Icon size={small ? 14 : 15} />
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    width: 30px;
    height: 30px;
    border-radius: var(--radius);
    color: var(--muted);
  }
  .small {
    width: 26px;
    height: 26px;
  }
  button:disabled {
    opacity: 0.45;
  }
  button:is(:enabled:hover, .lit, [aria-pressed="true"]) {
    background: var(--sunken);
    color: var(--text);
  }
</style>
