<script lang="ts">
  import type { view } from "@/backend";
  import { STATES } from "@/state/cards";
  import { feed } from "@/state/feed.svelte";

  const SETTLE_MS = 400;
  const MOST_NAMED = 3;
  let known = new Map<string, string>();
  let message = $state("");

  function describe(changed: view.Card[]): string {
    const named = changed.slice(0, MOST_NAMED).map((card) => `${card.name}: ${STATES[card.state]?.label}`);
    const unnamed = changed.length - named.length;
    const rest = unnamed > 0 ? `, and ${unnamed} more changed` : "";
    return `${named.join(". ")}${rest}.`;
  }

  // Screen readers are told of changes once those settle, so that a launch reads as one sentence and not thirty.
  $effect(() => {
    const { cards } = feed;
    const timer = setTimeout(() => {
      const changed = cards.filter((card) => known.get(card.id) !== card.state && card.state !== "connecting");
      known = new Map(cards.map((card) => [card.id, card.state]));
      if (changed.length > 0) message = describe(changed);
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  });
</script>

<span class="visually-hidden" role="status">{message}</span>
