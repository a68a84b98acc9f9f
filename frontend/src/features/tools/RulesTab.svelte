<script lang="ts">
  import ArrowDown from "@lucide/svelte/icons/arrow-down";
  import ArrowUp from "@lucide/svelte/icons/arrow-up";
  import X from "@lucide/svelte/icons/x";
  import { pi, Servers, view } from "@/backend";
  import { allows } from "@/state/cards";
  import { scopeCaption } from "@/state/scope";
  import { change } from "@/state/toasts.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import ExposureSelect from "@/ui/ExposureSelect.svelte";
  import { counted } from "@/ui/format";
  import IconButton from "@/ui/IconButton.svelte";
  import Scroll from "@/ui/Scroll.svelte";
  import RulePreview from "./RulePreview.svelte";

  let {
    card,
    rules,
    where,
    pattern = $bindable(),
  }: { card: view.Card; rules: view.RuleUse[]; where: view.Where; pattern: string } = $props();
  const readOnly = $derived(!allows(card, view.Action.Adjust));
  let exposure = $state(pi.Exposure.Hidden);

  function set(rule: view.Rule): Promise<unknown> {
    return change(Servers.Adjust(card.id, { where, rules: [rule] }));
  }

  /** Swaps the rule at an index with the one above it. */
  function raise(index: number): void {
    const [behind, ahead] = rules.slice(index - 1, index + 1).map((rule) => rule.pattern);
    if (ahead !== undefined && behind !== undefined)
      void change(Servers.Adjust(card.id, { where, swap: { ahead, behind } }));
  }

  async function add(event: Event): Promise<void> {
    event.preventDefault();
    if (await set({ pattern: pattern.trim(), exposure })) pattern = "";
  }
</script>

<Scroll label="Rules">
  <p class="muted">
    A tool's exact name wins, then the first pattern that matches it, then the server's exposure. In a pattern, * stands
    for any text.
  </p>
  {#if rules.length > 0}
    <ol>
      {#each rules as rule, index (rule.pattern)}
        <li class="row" data-rule={rule.pattern}>
          <div class="rule row grow">
            <code class="wrap">{rule.pattern}</code>
            {#if rule.differHere > 0}
              <Badge tone={rule.exposure === "hidden" ? "warning" : "accent"}
                >{rule.differHere} differ{rule.differHere === 1 ? "s" : ""} here</Badge
              >
            {/if}
            {#if rule.decided > 0}
              <span class="count muted small">{counted(rule.decided, "tool")}</span>
            {:else if rule.hidesLater}
              <span class="count muted small">later tools</span>
            {:else if card.toolCount > 0}
              <Badge
                tone="warning"
                tip={rule.matched > 0 ? "Other rules decide every tool that it matches" : undefined}
              >
                {rule.matched > 0 ? "shadowed" : "matches nothing"}
              </Badge>
            {/if}
          </div>
          <ExposureSelect
            subject="rule {rule.pattern}"
            value={rule.exposure}
            disabled={readOnly}
            caption={() => scopeCaption(card, where)}
            onchange={(exposure) => set({ ...rule, exposure })}
          />
          <IconButton
            small
            icon={ArrowUp}
            label="Move {rule.pattern} up"
            disabled={readOnly || index === 0}
            onclick={() => raise(index)}
          />
          <IconButton
            small
            icon={ArrowDown}
            label="Move {rule.pattern} down"
            disabled={readOnly || index === rules.length - 1}
            onclick={() => raise(index + 1)}
          />
          <IconButton
            small
            icon={X}
            label="Remove rule {rule.pattern}"
            disabled={readOnly}
            onclick={() => set({ ...rule, exposure: pi.Exposure.None })}
          />
        </li>
      {/each}
    </ol>
  {/if}
  {#if !readOnly}
    <form class="row" onsubmit={add}>
      <input class="mono" aria-label="Pattern" placeholder="delete_*" spellcheck="false" bind:value={pattern}>
      <ExposureSelect subject="the new rule" value={exposure} onchange={(chosen) => (exposure = chosen)} />
      <Button type="submit" disabled={!pattern.trim()}>Add rule</Button>
    </form>
    {#if pattern.trim()}
      <RulePreview id={card.id} {where} rule={{ pattern: pattern.trim(), exposure }} />
    {/if}
  {/if}
</Scroll>

<style>
  ol {
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  li {
    gap: 2px;
    padding: 6px var(--s1) 6px var(--s3);
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  /* Where there is no room for both, what is said of a rule goes below it. */
  .rule {
    flex-wrap: wrap;
    gap: 2px var(--s2);
    margin-right: 6px;
  }
  code {
    margin-right: auto;
  }
</style>
