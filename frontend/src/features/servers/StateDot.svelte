<script lang="ts">
  import type { view } from "@/backend";
  import { STATES } from "@/state/cards";

  const { state }: { state: view.State } = $props();
</script>

<span
  class={{ hollow: state === "disabled" || state === "disconnected" || state === "connecting" }}
  data-tone={STATES[state].tone}
></span>

<style>
  span {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 50%;
    background: var(--tone);
    box-shadow: 0 0 0 3px var(--tone-soft);
  }
  .hollow {
    border: 1.5px solid var(--tone);
    background: none;
  }
</style>
