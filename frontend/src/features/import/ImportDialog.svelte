<script lang="ts">
  import { Imports, plan, type view } from "@/backend";
  import { Action, Query } from "@/state/async.svelte";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { announce } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import Diff from "@/ui/Diff.svelte";
  import { counted } from "@/ui/format";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import Item from "./Item.svelte";

  const { path, ontrust }: { path: string; ontrust: () => void } = $props();
  // svelte-ignore state_referenced_locally
  const request = $state<Required<view.ImportRequest>>({
    path,
    scope: plan.Scope.Global,
    actions: {},
    answers: [],
    useVariables: true,
  });
  const needsTrust = $derived(request.scope === "project" && !feed.workspace.trusted);
  const loaded = new Query(() => {
    void needsTrust;
    return Imports.Preview($state.snapshot(request));
  });
  const preview = $derived(loaded.value);
  const chosen = $derived(preview?.servers.filter((item) => item.action !== "skip").length ?? 0);
  const fresh = $derived(preview?.servers.filter((item) => item.actions.includes("import")) ?? []);
  const importing = new Action();

  function chooseAll(action: string): void {
    const affected = action === "skip" ? (preview?.servers ?? []) : fresh;
    request.actions = { ...request.actions, ...Object.fromEntries(affected.map((item) => [item.key, action])) };
  }

  function answer(server: string, variable: string, value: string): void {
    request.answers = [
      ...request.answers.filter((other) => other.server !== server || other.variable !== variable),
      { server, variable, value },
    ];
  }

  async function apply(): Promise<void> {
    try {
      announce(await Imports.Apply(request, preview?.digest ?? ""));
      ui.page = "servers";
      ui.close();
    } finally {
      loaded.reload();
    }
  }
</script>

<Dialog
  title={preview ? `Import from ${preview.client}` : "Import servers"}
  size="large"
  edits={Object.keys(request.actions).length + request.answers.length}
  onclose={ui.close}
  onsubmit={() => importing.run(apply)}
>
  <ProblemBox problem={loaded.problem} />
  {#if preview}
    <div class="row">
      <input
        type="checkbox"
        aria-label="Import all that are new"
        checked={chosen > 0}
        indeterminate={chosen > 0 && fresh.some((item) => item.action === "skip")}
        disabled={fresh.length + chosen === 0}
        onchange={() => chooseAll(chosen > 0 ? "skip" : "import")}
      >
      <p class="grow muted clip" title={path}>
        {counted(preview.servers.length, "server")} in <code>{tidyPath(path)}</code>
      </p>
      {#if !preview.inPlace}
        <span class="muted">Into</span>
        <Segmented
          label="Scope"
          value={request.scope}
          options={[
            { value: plan.Scope.Global, label: "Global" },
            { value: plan.Scope.Project, label: "Project", disabled: !feed.workspace.path },
          ]}
          onchange={(scope) => (request.scope = scope)}
        />
      {/if}
    </div>
    {#if preview.inPlace}
      <p>This is Pi's own file, so the extension's fields are converted where they stand.</p>
    {/if}
    {#if request.scope === "project"}
      <label class="row"
        ><input type="checkbox" bind:checked={request.useVariables}>Write variables in place of secrets, to keep them
        out of the repository</label
      >
    {/if}
    <ul>
      {#each preview.servers as item (item.key)}
        <Item
          {item}
          answers={request.answers.filter(({ server }) => server === item.key)}
          onaction={(action) => (request.actions = { ...request.actions, [item.key]: action })}
          onanswer={(variable, value) => answer(item.key, variable, value)}
        />
      {/each}
    </ul>
    {#if preview.diff}
      <Diff text={preview.diff} />
    {/if}
  {:else if !loaded.problem}
    <p class="muted">Reading the file…</p>
  {/if}
  {#snippet status()}
    {#if preview?.refusal}
      <Callout tone="warning"
        >{preview.refusal}
        {#snippet actions()}
          {#if needsTrust}
            <Button small onclick={ontrust}>Trust…</Button>
          {/if}
        {/snippet}
      </Callout>
    {/if}
    <ProblemBox problem={importing.problem} />
  {/snippet}
  {#snippet footer()}
    <Button onclick={() => ui.open({ kind: "import" })}>Back</Button>
    <span class="grow"></span>
    <Button onclick={ui.close}>Cancel</Button>
    <Button kind="primary" type="submit" disabled={chosen === 0 || Boolean(preview?.refusal)}
      >{preview?.inPlace ? "Migrate" : "Import"} {counted(chosen, "server")}</Button
    >
  {/snippet}
</Dialog>
