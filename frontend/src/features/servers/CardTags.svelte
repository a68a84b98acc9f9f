<script lang="ts">
  import { plan, view } from "@/backend";
  import { allows, describeAccount, noteOn, scopeLabel } from "@/state/cards";
  import { newerVersion } from "@/state/pins.svelte";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import { counted } from "@/ui/format";
  import FailingMark from "./FailingMark.svelte";
  import PlainKeyTag from "./PlainKeyTag.svelte";
  import TagButton from "./TagButton.svelte";

  /** What sets a server apart. A plain global one that works has no tag. */
  const { card, isNewcomer }: { card: view.Card; isNewcomer: boolean } = $props();
  const note = $derived(noteOn(card));
</script>

{#if isNewcomer}
  <Badge tone="accent" tip="It does not match. It is shown because it was added since you narrowed the list.">
    just added
  </Badge>
{/if}
{#if card.scope !== plan.Scope.Global || card.overridden}
  <Badge yields tone="accent" tip={note}>{scopeLabel(card)}</Badge>
{/if}
{#if card.warnings}
  <TagButton tone="warning" tip={card.warnings.join("\n")} onclick={() => ui.show(card.id, "config")}>
    {counted(card.warnings.length, "warning")}
  </TagButton>
{/if}
{#if card.changeCount > 0}
  <Badge tone="warning">{counted(card.changeCount, "tool change")}</Badge>
{/if}
<FailingMark {card} />
{#if newerVersion(card)}
  <Badge tone="accent">{newerVersion(card)} available</Badge>
{/if}
{#if card.account?.signedIn}
  <Badge tip={describeAccount(card.account)}>signed in</Badge>
{/if}
{#if allows(card, view.Action.MoveKeys)}
  <PlainKeyTag {card} />
{/if}
{#if note && !card.overridden}
  <span class="note clip small toned" data-tone={card.lastGood ? "warning" : "accent"}>{note}</span>
{/if}

<style>
  .note {
    flex: 1 1 60px;
    max-width: max-content;
  }
</style>
