<script lang="ts">
  import Play from "@lucide/svelte/icons/play";
  import { pi, view } from "@/backend";
  import { allows } from "@/state/cards";
  import { savingsNotes } from "@/state/savings";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import Diff from "@/ui/Diff.svelte";
  import ExposureSelect from "@/ui/ExposureSelect.svelte";
  import { exposureOf } from "@/ui/exposure";
  import { figure } from "@/ui/format";
  import IconButton from "@/ui/IconButton.svelte";
  import ToolUse from "./ToolUse.svelte";

  interface Props {
    card: view.Card;
    tool: view.Tool;
    selected: boolean;
    /** The pane was opened at this tool. */
    marked: boolean;
    caption: () => string;
    onselect: () => void;
    /** With None, removes the tool's own rule. */
    onexpose: (exposure: pi.Exposure) => void;
  }

  const { card, tool, selected, marked, caption, onselect, onexpose }: Props = $props();
  let expanded = $state(false);
  const removed = $derived(tool.change === "removed");
  const readOnly = $derived(!allows(card, view.Action.Adjust));
  const hasOwnRule = $derived(tool.rule === tool.name);
  const reason = $derived(hasOwnRule ? "its own rule" : tool.rule ? `rule ${tool.rule}` : "server default");
</script>

<div class="tool" data-tool={tool.label} aria-current={marked}>
  <input
    type="checkbox"
    aria-label="Select {tool.label}"
    checked={selected}
    disabled={removed || readOnly}
    onchange={onselect}
  >
  <div class="head row">
    <button
      type="button"
      class={["name mono clip", { removed }]}
      aria-expanded={expanded}
      onclick={() => (expanded = !expanded)}
    >
      {tool.label}
    </button>
    {#if tool.change}
      <Badge tone="warning">{tool.change}</Badge>
    {/if}
    {#if tool.destructive}
      <Badge tone="danger">destructive</Badge>
    {:else if tool.readOnly}
      <Badge>read-only</Badge>
    {/if}
    <span class="grow"></span>
    {#if tool.allowAs && !readOnly}
      <Button small aria-label="Allow {tool.label}" onclick={() => onexpose(tool.allowAs)}>Allow</Button>
    {/if}
    {#if !removed}
      <IconButton
        small
        icon={Play}
        label="Run {tool.label}"
        disabled={card.state !== "connected"}
        onclick={() => ui.openWorkbench({ id: card.id, tool: tool.name })}
      />
      <ExposureSelect
        subject={tool.label}
        value={tool.exposure}
        disabled={readOnly}
        more={hasOwnRule ? [{ label: "Remove its rule", divided: true, run: () => onexpose(pi.Exposure.None) }] : []}
        notes={() => savingsNotes(card.id, tool.name)}
        {caption}
        onchange={onexpose}
      />
    {/if}
  </div>
  {#if tool.description}
    <p class={["description small wrap", { expanded }]}>{tool.description}</p>
  {/if}
  {#if !removed}
    <p class="facts muted">
      <code class="clip" data-tip="The model calls it {tool.callName}">{tool.callName}</code>
      <span data-tip="An estimate of what declaring it costs">· ~{figure(tool.tokens)} tokens</span>
      <span class="clip" data-tip="What decided its exposure">· {reason}</span>
    </p>
  {/if}
  {#if tool.here}
    <p class="small toned" data-tone={tool.exposure === "hidden" ? "warning" : "accent"}>
      {exposureOf(tool.here).label} in this project
    </p>
  {/if}
  {#if !removed}
    <ToolUse server={card.name} tool={tool.name} />
  {/if}
  {#if tool.demoted}
    <p class="small toned" data-tone="warning">
      Pi will reach it through codemode: providers reject its parameter names.
    </p>
  {/if}
  {#if tool.diff}
    <Diff text={tool.diff} />
  {/if}
</div>

<style>
  .tool {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    gap: 1px 10px;
    padding: 6px var(--s4) 9px;
    border-top: 1px solid var(--line);
  }
  [aria-current="true"] {
    background: var(--hover);
    box-shadow: inset 3px 0 var(--accent-solid);
  }
  .tool > :global(:not(input)) {
    grid-column: 2;
  }
  .head {
    gap: 6px;
  }
  .name {
    min-width: 24px;
    margin-inline: -4px;
    padding-inline: 4px;
    border-radius: 4px;
    font-weight: 600;
    line-height: 26px;
  }
  .removed {
    text-decoration: line-through;
  }
  .description {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .expanded {
    display: block;
    white-space: pre-wrap;
  }
  .facts {
    display: flex;
    align-items: baseline;
    gap: var(--s1);
    font-size: 11px;
  }
  .facts code {
    font-size: inherit;
  }
  .facts span {
    flex: none;
    max-width: 40%;
  }
</style>
