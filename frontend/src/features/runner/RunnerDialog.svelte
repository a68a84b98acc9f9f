<script lang="ts">
  import Play from "@lucide/svelte/icons/play";
  import { Runner, view } from "@/backend";
  import { Action, Query } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import { toasts } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import Field from "@/ui/Field.svelte";
  import { focusFault } from "@/ui/focus";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import Switch from "@/ui/Switch.svelte";
  import { Arguments } from "./arguments.svelte";
  import { drafts } from "./drafts";
  import History from "./History.svelte";
  import Inputs from "./Inputs.svelte";
  import Outcome from "./Outcome.svelte";
  import QuestionDialog from "./QuestionDialog.svelte";

  const { id, name, firstTool }: { id: string; name: string; firstTool: string } = $props();
  // svelte-ignore state_referenced_locally
  let tool = $state(firstTool);
  let withInput = $state(false);
  let mode = $state("form");
  let submitted = $state(false);
  let outcome = $state.raw<view.Outcome>();
  /** A call that waits for the user's go-ahead. */
  let unconfirmed = $state.raw<{ tool: string; json: string; send: () => Promise<view.Outcome> }>();
  const args = new Arguments();
  const running = new Action();

  const attached = new Query(() => Runner.Attach(id, withInput).then(() => ({})));
  const stamp = $derived(feed.byId.get(id)?.detailStamp);
  const tools = new Query(() => {
    void stamp;
    return attached.value && Runner.Tools();
  });
  const options = $derived(tools.value?.map(({ name, label }) => ({ value: name, label })) ?? []);
  const offered = $derived(options.some(({ value }) => value === tool));
  const history = new Query(() => Runner.History(id));
  const form = new Query(() => (offered && tools.value ? load(tool) : undefined));
  const call = $derived(running.busy ? feed.snapshot.activity.call : undefined);
  const question = $derived(call?.question);
  const questionId = $derived(question?.id);

  $effect(() => () => {
    if (running.busy && call)
      toasts.current = {
        text: `The call to ${name} was cut off.`,
        detail: "Its outcome is unknown: the tool may have run.",
        isError: true,
      };
    void Runner.Detach();
  });

  $effect(() => {
    if (args.faults[""]) mode = "json";
    drafts.typed.set(`${id} ${args.tool}`, args.json);
  });

  async function load(chosen: string): Promise<view.ToolForm> {
    const loaded = await Runner.Form(chosen);
    if (chosen !== args.tool) {
      const typed = drafts.typed.get(`${id} ${chosen}`);
      args.reset(chosen, typed ? await Runner.Read(chosen, typed) : loaded.filled);
      [submitted, unconfirmed] = [false, undefined];
      if (outcome?.tool !== chosen) outcome = undefined;
    }
    return loaded;
  }

  /** Puts a past call's arguments back in the form. */
  function recall(past: view.Outcome): void {
    const json = drafts.sent.get(past.id);
    if (json && past.tool === args.tool) args.setJson(json);
    else if (json) drafts.typed.set(`${id} ${past.tool}`, json);
    tool = past.tool;
    send(() => Runner.Past(past.id));
  }

  async function remember(json: string | undefined, made: Promise<view.Outcome>): Promise<view.Outcome> {
    if (json) drafts.sent.set((await made).id, json);
    return made;
  }

  function send(request: () => Promise<view.Outcome>): void {
    [unconfirmed, outcome] = [undefined, undefined];
    void running.run(async () => {
      outcome = await request();
      history.reload();
    });
  }

  async function sendOrAsk(tool: string, json: string, request: () => Promise<view.Outcome>): Promise<void> {
    if ((await Runner.Form(tool)).readOnly) send(request);
    else unconfirmed = { tool, json, send: request };
  }

  async function run(): Promise<void> {
    await args.settled();
    submitted = true;
    // The JSON view sends what the schema forbids too: that is a fair test of a server.
    const [chosen, json] = [tool, args.json];
    if (mode === "json" ? !args.faults[""] : Object.keys(args.faults).length === 0)
      await sendOrAsk(chosen, "", () => remember(json, Runner.Call(chosen, json)));
    else focusFault();
  }

  function follow(key: string): void {
    send(() => Runner.Fetch(id, { key, kind: view.ItemKind.Resource, label: "", address: "", description: "" }, {}));
  }
</script>

<Dialog
  title="Run a tool of {name}"
  size="large"
  onclose={() => (running.busy ? Runner.Cancel() : ui.close())}
  onsubmit={run}
>
  <ProblemBox problem={attached.problem} />
  <div class="columns">
    <div class="stack" oninput={() => (unconfirmed = undefined)}>
      <Field
        label="Tool"
        mono
        bind:value={tool}
        options={offered ? options : [{ value: tool, label: tool }, ...options]}
        warning={tools.value && !offered ? "The server does not offer this tool now." : undefined}
      />
      {#if form.value}
        {#if form.value.description}
          <p class="description muted small wrap" title={form.value.description}>{form.value.description}</p>
        {/if}
        <div class="row">
          <h3 class="small">Arguments</h3>
          {#if form.value.destructive}
            <Badge tone="danger">destructive</Badge>
          {:else if form.value.readOnly}
            <Badge>read-only</Badge>
          {/if}
          <span class="grow"></span>
          <Segmented
            label="View"
            value={mode}
            options={[
              { value: "form", label: "Form", disabled: Boolean(args.faults[""]) },
              { value: "json", label: "JSON" },
            ]}
            onchange={(chosen) => (mode = chosen)}
          />
        </div>
        {#if mode === "json"}
          <Field
            label="Arguments as JSON"
            lines={8}
            mono
            fault={args.faults[""]}
            warning={Object.entries(args.faults)[0]?.join(": ")}
            bind:value={() => args.json, (json) => args.setJson(json)}
          />
        {:else if form.value.inputs}
          <Inputs
            inputs={form.value.inputs}
            values={args.values}
            faults={submitted ? args.faults : {}}
            onchange={(key, text) => args.setValue(key, text)}
          />
          <p class="muted small">An empty field is left out. To send "" or null, use JSON.</p>
        {:else}
          <p class="muted">It takes none.</p>
        {/if}
      {/if}
    </div>
    <div class="output">
      <div class="stack">
        <ProblemBox problem={running.problem} />
        {#if running.busy}
          <div class="progress" role="status">
            {#if call?.total}
              <progress aria-label="Progress" max={call.total} value={call.done}></progress>
            {/if}
            <p class="muted wrap">
              {call?.message ||
                (call?.done ? `Progress: ${call.done}${call.total ? ` of ${call.total}` : ""}` : "Running…")}
            </p>
          </div>
        {:else if outcome}
          {#key outcome.id}
            <Outcome {outcome} onfollow={follow} />
          {/key}
          {#if outcome.problem?.code === "sign-in-needed"}
            <div><Button onclick={() => ui.open({ kind: "sign-in", id })}>Sign in</Button></div>
          {/if}
        {:else}
          <p class="muted">The result appears here. A call is sent once, and never retried.</p>
        {/if}
        {#if history.value?.length}
          <History
            outcomes={history.value}
            busy={running.busy}
            onshow={recall}
            onrepeat={(past) =>
              sendOrAsk(past.tool, past.arguments, () => remember(drafts.sent.get(past.id), Runner.Again(past.id)))}
          />
        {/if}
      </div>
    </div>
  </div>

  {#snippet status()}
    {#if unconfirmed}
      {const request = $derived(unconfirmed.send)}
      <Callout tone="warning">
        <p><code>{unconfirmed.tool}</code> is not marked read-only, so it may change something.</p>
        {#if unconfirmed.json}
          <code class="muted">With {unconfirmed.json.slice(0, 400)}</code>
        {/if}
        {#snippet actions()}
          <Button small kind="danger" onclick={() => send(request)}>Run it anyway</Button>
          <Button small onclick={() => (unconfirmed = undefined)}>Not now</Button>
        {/snippet}
      </Callout>
    {/if}
  {/snippet}

  {#snippet footer()}
    <Switch
      label="Allow requests for input"
      checked={withInput}
      disabled={running.busy}
      onchange={(on) => (withInput = on)}
    />
    <p class="grow small">
      Allow requests for input
      <span class="note muted"
        >{withInput
          ? "This uses a second connection, which offers elicitation. Pi's does not."
          : "Off, as in Pi."}</span
      >
    </p>
    {#if running.busy}
      <Button onclick={() => Runner.Cancel()}>Cancel the call</Button>
    {:else}
      <Button kind="primary" type="submit" icon={Play} disabled={!form.value}>Run</Button>
    {/if}
  {/snippet}
</Dialog>
{#key questionId}
  {#if question}
    <QuestionDialog {question} />
  {/if}
{/key}

<style>
  .columns {
    display: grid;
    grid-template-columns: 5fr 6fr;
    gap: 20px;
    min-height: 260px;
  }
  .output {
    padding-left: 20px;
    border-left: 1px solid var(--line);
  }
  .output > div {
    position: sticky;
    top: 0;
  }
  .description {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 4;
    line-clamp: 4;
  }
  .note {
    display: block;
  }
  progress {
    width: 100%;
    accent-color: var(--accent-solid);
  }
</style>
