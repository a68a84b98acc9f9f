<script lang="ts">
  import { Tooltip } from "bits-ui";
  import type { Tip } from "./tips.svelte";

  const { tip }: { tip: Tip } = $props();
  const side = $derived(tip.anchor.closest("nav") ? "right" : "bottom");
</script>

<Tooltip.Provider>
  <Tooltip.Root open>
    <!-- A modal dialog is painted above the whole page, so a tooltip for something in it must be in it too. -->
    <Tooltip.Portal to={tip.anchor.closest("dialog") ?? document.querySelector("main") ?? undefined}>
      <Tooltip.Content
        customAnchor={tip.anchor}
        {side}
        sideOffset={6}
        collisionPadding={8}
        strategy="fixed"
        hideWhenDetached
        escapeKeydownBehavior="ignore"
      >
        {#snippet child({ wrapperProps, props })}
          <div {...wrapperProps} class="layer">
            <div {...props} class="tip small wrap" role="tooltip">{tip.text}</div>
          </div>
        {/snippet}
      </Tooltip.Content>
    </Tooltip.Portal>
  </Tooltip.Root>
</Tooltip.Provider>

<style>
  /* It must never take a click that is meant for what lies under it, and the library sets this inline. */
  .layer,
  .tip {
    /* biome-ignore lint/complexity/noImportantStyles: see above */
    pointer-events: none !important;
  }
  .tip {
    z-index: 10;
    max-width: min(460px, 100vw - var(--s4));
    max-height: 40vh;
    padding: var(--s1) var(--s2);
    overflow: hidden;
    border-radius: var(--radius);
    background: light-dark(#24262e, #3b3e4a);
    box-shadow: 0 4px 14px rgb(0 0 0 / 0.22);
    color: #f3f4f7;
    white-space: pre-wrap;
  }
</style>
