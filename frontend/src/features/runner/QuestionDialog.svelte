<script lang="ts">
  import { Runner, view } from "@/backend";
  import { Action } from "@/state/async.svelte";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import { focusFault } from "@/ui/focus";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import SchemaForm from "./SchemaForm.svelte";

  const { question }: { question: view.Question } = $props();
  // svelte-ignore state_referenced_locally
  let value = $state.raw(question.start);
  let faults = $state.raw<view.Fault[]>([]);
  let edits = $state(0);
  const answering = new Action();

  function edit(changed: view.Value): void {
    value = changed;
    edits++;
  }

  function answer(action: view.Reply): void {
    void answering.run(async () => {
      faults = await Runner.Answer(question.id, action, action === view.Reply.Accept ? value : question.start);
      focusFault();
    });
  }
</script>

<Dialog
  title="{question.server} asks {question.url ? "you to open a page" : "for input"}"
  size="medium"
  {edits}
  onclose={() => answer(view.Reply.Cancel)}
  onsubmit={() => answer(view.Reply.Accept)}
>
  <p class="wrap">{question.message}</p>
  {#if question.url}
    <div class="well">
      <h3 class="wrap">{question.site}</h3>
      <pre class="muted">{question.url}</pre>
    </div>
    {#if question.international}
      <Callout tone="warning"
        >The site's name has international letters, shown here in their xn-- form. They can imitate another site's
        name.</Callout
      >
    {/if}
    {#if question.waiting}
      <Callout>Waiting for the server to confirm. Press Done when you have finished on the page.</Callout>
    {/if}
  {:else}
    <Callout tone="warning">Do not enter passwords or keys. The server receives whatever you submit.</Callout>
    <SchemaForm form={question.form} {value} {faults} submitted onchange={edit} />
  {/if}
  {#snippet status()}
    <ProblemBox problem={answering.problem} />
  {/snippet}
  {#snippet footer()}
    <Button onclick={() => answer(view.Reply.Cancel)}>Cancel</Button>
    {#if !question.waiting}
      <Button onclick={() => answer(view.Reply.Decline)}>Decline</Button>
    {/if}
    <span class="grow"></span>
    {#if question.url && !question.waiting}
      <Button onclick={() => answer(view.Reply.Accept)}>I'll open it myself</Button>
      <Button kind="primary" onclick={() => answer(view.Reply.Open)}>Open in browser</Button>
    {:else}
      <Button kind="primary" type="submit">{question.waiting ? "Done" : "Submit"}</Button>
    {/if}
  {/snippet}
</Dialog>
