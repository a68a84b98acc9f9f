<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { HTMLButtonAttributes } from "svelte/elements";

  interface Props extends HTMLButtonAttributes {
    kind?: "plain" | "primary" | "quiet" | "danger";
    icon?: LucideIcon;
    /** The name of a button that shows only its icon. */
    label?: string;
    small?: boolean;
  }

  const { kind, icon: Icon, label, small = false, children, ...rest }: Props = $props();
</script>

<button
  type="button"
  class={[kind ?? (children ? "plain" : "quiet"), { small, square: !children }]}
  aria-label={label}
  data-tip={label}
  {...rest}
>
  {#if Icon}
    <Icon size={small ? 14 : 15} aria-hidden="true" />
  {/if}
  {@render children?.()}
</button>

<style>
  button {
    --size: 30px;
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--size);
    padding: 0 var(--s3);
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: 500;
    white-space: nowrap;
  }
  .small {
    --size: 26px;
    padding: 0 var(--s2);
  }
  .square {
    width: var(--size);
    padding: 0;
  }
  .plain,
  .danger {
    border-color: var(--line-strong);
    background: var(--raised);
  }
  .danger {
    color: var(--danger);
  }
  .quiet {
    color: var(--muted);
  }
  .primary {
    background: var(--accent-solid);
    color: white;
    outline-offset: 1px;
  }
  button:disabled {
    opacity: 0.45;
  }
  :is(.plain, .quiet):is(:enabled:hover, [aria-pressed="true"]) {
    background: var(--sunken);
    color: var(--text);
  }
  .danger:enabled:hover {
    background: var(--danger-soft);
  }
  .primary:enabled:hover {
    background: color-mix(in srgb, var(--accent-solid), black 10%);
  }
</style>
