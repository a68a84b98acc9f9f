<script lang="ts">
  import Eye from "@lucide/svelte/icons/eye";
  import EyeOff from "@lucide/svelte/icons/eye-off";
  import { copyText, Editor, plan, view } from "@/backend";
  import { feed } from "@/state/feed.svelte";
  import { KeyPrompt } from "@/state/keys.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import KeyDialog from "@/ui/KeyDialog.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import TrialResult from "@/ui/TrialResult.svelte";
  import Conflicts from "./Conflicts.svelte";
  import Fields from "./Fields.svelte";
  import Identity from "./Identity.svelte";
  import JsonView from "./JsonView.svelte";
  import KeyList from "./KeyList.svelte";
  import OfferInputs from "./OfferInputs.svelte";
  import PasteBox from "./PasteBox.svelte";
  import { EditorSession } from "./session.svelte";

  const { initial, offer, ontrust }: { initial: view.Draft; offer?: view.Offer; ontrust: () => void } = $props();
  // svelte-ignore state_referenced_locally
  const session = new EditorSession(initial);
  // svelte-ignore state_referenced_locally
  let mode = $state(offer ? "offer" : "form");
  /** The draft as it was before its secrets became variables. */
  let withSecrets = $state.raw<view.Draft>();
  let copied = $state(false);
  const card = $derived(feed.byId.get(initial.id));
  const problem = $derived(session.saving.problem ?? session.testing.problem);
  const conflicts = $derived(session.review.value?.conflicts);
  const revealed = $derived(session.draft.revealed);
  const hasMasks = $derived(JSON.stringify([session.draft.fields, session.draft.entry, conflicts]).includes("••"));
  const keys = $derived(session.review.value?.keys);
  const keyPrompt = new KeyPrompt(() => session.review.reload());
  const lacksKeychain = $derived(problem?.code === "keychain-absent" || problem?.code === "keychain-locked");

  // Testing or moving an entry that waits for approval would run it, so no part of it may hide behind a mask.
  // svelte-ignore state_referenced_locally
  if (card?.hold === view.Hold.Approval && card.scope === plan.Scope.Project) void session.toggleSecrets();

  $effect(() => () => void Editor.CancelTest());

  function showAllFields(): void {
    if (session.hasRequiredValues()) mode = "form";
  }

  async function useVariables(): Promise<void> {
    withSecrets = $state.snapshot(session.draft);
    session.adopt(await Editor.UseVariables(session.draft));
    mode = "form";
  }

  function keepKeysInFile(): void {
    session.placeKeys(keys?.keys?.filter((key) => !key.storedAs) ?? [], view.KeyPlace.File);
    void session.save();
  }
</script>

<Dialog
  title={initial.id ? `Edit ${initial.name}` : `Add ${offer?.title ?? "server"}`}
  size="medium"
  edits={session.edits}
  onclose={ui.close}
  onsubmit={() => session.save()}
>
  {#snippet tools()}
    {#if mode === "offer"}
      <Button small kind="quiet" onclick={showAllFields}>Show all fields</Button>
    {:else}
      {#if revealed || hasMasks}
        <Button
          small
          kind="quiet"
          icon={revealed ? EyeOff : Eye}
          disabled={session.blocker !== ""}
          onclick={() => session.toggleSecrets()}
        >
          {revealed ? "Mask secrets" : "Reveal secrets"}
        </Button>
      {/if}
      <Segmented
        label="View"
        value={mode}
        options={[
          { value: "form", label: "Form", disabled: session.blocker !== "" },
          { value: "json", label: "JSON" },
        ]}
        onchange={(chosen) => (mode = chosen)}
      />
    {/if}
  {/snippet}

  {#if !initial.id && !offer}
    <div oninput={() => session.touch()}>
      <PasteBox onfound={(pasted) => session.paste(pasted)} onpick={(pasted) => session.pick(pasted)} />
    </div>
  {/if}
  {#if card?.invalid}
    <Callout tone="warning">Pi skips this entry. {card.problem?.cause} It will be saved as the form shows it.</Callout>
  {/if}
  {#if session.notes.length > 0}
    <Callout tone="accent">
      {#each session.notes as note}
        <p class="small">{note}</p>
      {/each}
      {#if withSecrets}
        {const draft = $derived(withSecrets)}
        <div class="row">
          <Button small onclick={async () => (copied = await copyText(await Editor.Exports(draft)))}
            >{copied ? "Copied" : "Copy the export lines"}</Button
          >
        </div>
      {/if}
    </Callout>
  {/if}
  <div class="stack" oninput={() => session.touch()}>
    <Identity {session} {ontrust} withTransport={mode === "form"} autofocus={!offer?.inputs?.length} />
    {#if offer && mode === "offer"}
      <OfferInputs {offer} {session} />
    {:else if mode === "json"}
      <JsonView {session} />
    {:else}
      <Fields bind:values={session.draft.fields} faults={session.faults} warnings={session.review.value?.hints ?? {}} />
    {/if}
  </div>
  {#if keys}
    <KeyList {session} review={keys} prompt={keyPrompt} />
  {/if}

  {#snippet status()}
    {#each keys?.personal ?? [] as personal}
      <Callout tone="warning">{personal.cause} {personal.remedy}</Callout>
    {/each}
    {#if mode === "form" && session.faults.json}
      <Callout tone="danger">{session.faults.json} Change it in the JSON view.</Callout>
    {/if}
    {#if mode === "offer" && session.submitted && !session.blocker && session.faults.url}
      <Callout tone="danger">{session.faults.url}</Callout>
    {/if}
    {#if mode === "form" && session.review.value?.hints.split}
      <Callout tone="warning">
        {session.review.value.hints.split}
        {#snippet actions()}
          <Button small onclick={() => session.split()}>Split it</Button>
        {/snippet}
      </Callout>
    {/if}
    {#if session.testing.busy}
      <Callout>Connecting…</Callout>
    {:else if session.trial}
      <TrialResult trial={session.trial} />
    {/if}
    {#if conflicts}
      <Conflicts {session} {conflicts} />
    {/if}
    <ProblemBox {problem} tone={lacksKeychain || problem?.code === "secret-in-project" ? "warning" : "danger"}>
      {#snippet actions()}
        {#if problem?.code === "not-found"}
          <Button small onclick={() => session.save((draft) => ({ ...draft, id: "", base: "" }))}>Add it again</Button>
        {:else if lacksKeychain}
          <Button small onclick={useVariables}>Use a variable</Button>
          <Button small onclick={keepKeysInFile}>Keep it in the file</Button>
        {:else if problem?.code === "secret-in-project"}
          {#if session.review.value?.canUseVariables}
            <Button small onclick={useVariables}>Use a variable</Button>
          {/if}
          <Button small onclick={() => session.save((draft) => ({ ...draft, scope: plan.Scope.Global }))}
            >Save to the global file</Button
          >
          <Button small kind="quiet" onclick={() => session.save((draft) => ({ ...draft, allowSecrets: true }))}
            >Save it here anyway</Button
          >
        {/if}
      {/snippet}
    </ProblemBox>
  {/snippet}

  {#snippet footer()}
    <Button onclick={() => (session.testing.busy ? Editor.CancelTest() : session.test())}
      >{session.testing.busy ? "Stop test" : "Test connection"}</Button
    >
    <span class="grow"></span>
    <Button onclick={ui.close}>Cancel</Button>
    <Button kind="primary" type="submit">{initial.id ? "Save" : "Add"}</Button>
  {/snippet}
</Dialog>
{#if keyPrompt.asked}
  {const asked = $derived(keyPrompt.asked)}
  <KeyDialog
    {...asked}
    problem={keyPrompt.storing.problem}
    onsubmit={(value) => keyPrompt.store(asked.name, value)}
    onclose={keyPrompt.close}
  />
{/if}
