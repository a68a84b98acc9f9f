<script lang="ts">
  import CircleAlert from "@lucide/svelte/icons/circle-alert";
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import Info from "@lucide/svelte/icons/info";
  import TriangleAlert from "@lucide/svelte/icons/triangle-alert";
  import type { Snippet } from "svelte";
  import type { Tone } from "./tone";

  interface Props {
    tone?: Tone;
    /** Spans the window, under the top bar. */
    banner?: boolean;
    children: Snippet;
    actions?: Snippet;
  }

  const { tone = "neutral", banner = false, children, actions }: Props = $props();
  const Icon = $derived(
    { neutral: Info, accent: Info, ok: CircleCheck, warning: TriangleAlert, danger: CircleAlert }[tone],
  );
</script>

<div class={["callout", { banner }]} data-tone={tone} role={tone === "danger" ? "alert" : "status"}>
  <span class="icon toned"><Icon size={15} /></span>
  <div class="text wrap">{@render children()}</div>
  {#if actions}
    <div class="actions row">{@render actions()}</div>
  {/if}
</div>

<style>
  .callout {
    display: grid;
    flex: none;
    grid-template-columns: auto 1fr;
    column-gap: var(--s2);
    padding: 10px var(--s3);
    border-radius: var(--radius);
    background: var(--tone-soft);
  }
  .icon {
    display: flex;
    padding-top: 2px;
  }
  .text {
    display: grid;
    gap: var(--s1);
  }
  .actions {
    grid-column: 2;
    flex-wrap: wrap;
  }
  .actions:has(> :global(*)) {
    margin-top: var(--s2);
  }
  .banner {
    grid-template-columns: auto 1fr auto;
    align-items: center;
    min-height: 38px;
    padding: 6px var(--s4);
    border-bottom: 1px solid var(--line);
    border-radius: 0;
  }
  .banner .icon {
    padding: 0;
  }
  .banner .actions.row {
    grid-column: 3;
    margin: 0;
  }
</style>
