<script lang="ts">
  import { untrack } from "svelte";
  import { Runner, type view } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import { ui } from "@/state/ui.svelte";
  import { focusSoon } from "@/ui/focus";
  import { isTextField, shortcutOf } from "@/ui/keys";
  import ActionBar from "./ActionBar.svelte";
  import { Bench } from "./bench.svelte";
  import ItemPane from "./ItemPane.svelte";
  import Navigator from "./Navigator.svelte";
  import QuestionDialog from "./QuestionDialog.svelte";
  import ResultPane from "./ResultPane.svelte";
  import ServerBar from "./ServerBar.svelte";
  import Split from "./Split.svelte";
  import ToolPane from "./ToolPane.svelte";
  import Trace from "./Trace.svelte";

  const { card }: { card: view.Card } = $props();
  // svelte-ignore state_referenced_locally
  const bench = new Bench(card);
  const stamp = $derived(card.detailStamp);
  const listChanges = $derived(feed.snapshot.activity.listChanges);
  const tools = new Query(() => {
    void [stamp, listChanges];
    return bench.attachments > 0 ? Runner.Tools() : undefined;
  });
  const item = $derived(ui.workbench.item);
  const toolName = $derived(item ? undefined : ui.workbench.tool);
  const args = $derived(toolName === undefined ? undefined : bench.memory.argumentsOf(toolName));
  const question = $derived(bench.call?.question);
  let itemPane = $state<ItemPane>();

  $effect(() => {
    const first = tools.value?.[0];
    if (first && !item && toolName === undefined) ui.workbench = { id: bench.id, tool: first.name };
  });

  // Arguments that come with a request are filled in once, and never run.
  $effect(() => {
    const { arguments: given, ...rest } = ui.workbench;
    if (given === undefined || rest.id !== bench.id) return;
    untrack(() => args?.setJson(given));
    ui.workbench = rest;
  });

  $effect(() => {
    const loading = tools.value && args;
    untrack(() => loading?.load());
  });

  $effect(() => {
    untrack(() => (ui.workbench.tool === undefined && !item ? focusList() : enter()));
  });

  function focusList(): void {
    focusSoon("[data-navigator] [role=listbox]");
  }

  /** Goes to the first thing to fill in. A resource that has none is read at once. */
  function enter(): void {
    if (item && !item.arguments) void bench.fetch(item, {});
    const hasNoFields = item ? !item.arguments : args?.form && !args.form.form.inputs?.[0]?.members;
    if (hasNoFields) focusList();
    else focusSoon("[data-arguments] :is(input, textarea, select, [contenteditable], .absent button, .add button)");
  }

  async function run(): Promise<void> {
    await (args ? bench.run(args) : itemPane?.fetchIt());
  }

  async function restartAndRun(): Promise<void> {
    if (await bench.restart()) await run();
  }

  async function repeat(past: view.Outcome): Promise<void> {
    await bench.recall(past);
    if (args) await bench.run(args, true);
  }

  /** Backs out by one step. Only the last step leaves, since that releases the server. */
  function backOut(from: EventTarget | null): void {
    if (bench.waitingFor) void Runner.Cancel();
    else if (bench.unconfirmed) bench.unconfirmed = undefined;
    else if (isTextField(from) && document.querySelector("[data-navigator] [role=listbox]")) focusList();
    else ui.leaveWorkbench();
  }

  function onkeydown(event: KeyboardEvent): void {
    const actions: Record<string, () => unknown> = {
      "Mod+Enter": run,
      "Mod+Shift+R": restartAndRun,
      Escape: () => backOut(event.target),
    };
    const action = actions[shortcutOf(event)];
    if (!action || event.defaultPrevented || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!event.repeat) action();
  }
</script>

<svelte:document {onkeydown} />

<div class="workbench">
  <ServerBar {card} {bench} />
  <Split name="list" label="Resize the list" size={21} least={[196, 500]}>
    {#snippet first()}
      <Navigator {card} {bench} {tools} onenter={enter} onrepeat={repeat} />
    {/snippet}
    {#snippet second()}
      <ActionBar {bench} {args} {item} onrun={run} onrestart={restartAndRun} />
      <Split name="trace" label="Resize the output and traffic" vertical size={68} least={[150, 70]}>
        {#snippet first()}
          <Split name="result" label="Resize the arguments and the result" size={50} least={[245, 245]}>
            {#snippet first()}
              {#if item}
                {#key item}
                  <ItemPane bind:this={itemPane} {bench} {item} canWatch={card.canWatch} />
                {/key}
              {:else}
                <ToolPane {bench} {args} />
              {/if}
            {/snippet}
            {#snippet second()}
              <ResultPane {card} {bench} />
            {/snippet}
          </Split>
        {/snippet}
        {#snippet second()}
          <Trace {card} traced={bench.traced} />
        {/snippet}
      </Split>
    {/snippet}
  </Split>
</div>
{#key question?.id}
  {#if question}
    <QuestionDialog {question} />
  {/if}
{/key}

<style>
  .workbench {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    --bar: 44px;
  }
  @media (height < 640px) {
    .workbench {
      --bar: 38px;
    }
  }
</style>
