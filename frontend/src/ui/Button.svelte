<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { HTMLButtonAttributes } from "svelte/elements";

  interface Props extends HTMLButtonAttributes {
    kind?: "plain" | "primary" | "quiet" | "danger";
    icon?: LucideIcon;
    small?: boolean;
  }

  const { kind = "plain", icon: Icon, small = false, children, ...rest }: Props = $props();
</script>

<button type="button" class={[kind, { small }]} {...rest}>
  {#if Icon}
    <Icon size={small ? 14 : 15} />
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
  :is(.plain, .quiet):enabled:hover {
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
