<script lang="ts">
  import type { LucideIcon } from "@lucide/svelte";
  import type { Snippet } from "svelte";

  interface Props {
    icon: LucideIcon;
    title: string;
    text?: string;
    children?: Snippet;
  }

  const { icon: Icon, title, text, children }: Props = $props();
</script>

<div class="empty">
  <span class="muted"><Icon size={20} /></span>
  <h2 class="wrap">{title}</h2>
  {#if text}
    <p class="muted wrap">{text}</p>
  {/if}
  {#if children}
    <div class="row">{@render children()}</div>
  {/if}
</div>

<style>
  .empty {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: var(--s1);
    padding: var(--s5);
    text-align: center;
  }
  span {
    display: flex;
    margin-bottom: var(--s2);
    padding: 10px;
    border-radius: var(--radius-large);
    background: var(--sunken);
  }
  p {
    max-width: 380px;
  }
  .row {
    margin-top: var(--s3);
  }
</style>
