<script lang="ts">
  import KeyRound from "@lucide/svelte/icons/key-round";
  import type { view } from "@/backend";
  import { moveKeys, SSH_CAUTION } from "@/state/keys.svelte";

  /** On the card of a server whose entry holds a key in plain text. */
  const { card }: { card: view.Card } = $props();
</script>

<button
  type="button"
  class="row small"
  data-tip="Its entry holds a key in plain text. {SSH_CAUTION}"
  aria-label="Move to keychain: the key of {card.name}"
  onclick={() => moveKeys([card.id])}
>
  <KeyRound size={12} /><span>Move to keychain</span>
</button>

<style>
  button {
    flex: none;
    gap: var(--s1);
    justify-content: center;
    min-width: 24px;
    height: 24px;
    color: var(--accent);
    white-space: nowrap;
  }
  button:hover {
    text-decoration: underline;
  }
  @container (width < 360px) {
    span {
      display: none;
    }
  }
</style>
