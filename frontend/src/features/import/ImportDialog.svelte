<script lang="ts">
  import { Imports, plan, view } from "@/backend";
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
  import KeyChoice from "./KeyChoice.svelte";

  /** With no path, it takes all the sources that are found. */
  const { path = "", ontrust }: { path?: string; ontrust: () => void } = $props();
  const { Import, Skip, Replace } = view.ImportAction;
  // svelte-ignore state_referenced_locally
  const request = $state<view.ImportRequest>({
    path,
    actions: {},
    offers: {},
    useVariables: true,
    keys: view.KeyPlace.Keychain,
  });
  const answers = $derived(request.answers ?? []);
  const trusted = $derived(feed.workspace.trusted);
  const loaded = new Query(() => {
    void trusted;
    return Imports.Preview($state.snapshot(request));
  });
  const preview = $derived(loaded.value);
  const items = $derived(preview?.servers ?? []);
  const chosen = $derived(items.filter((item) => item.action !== Skip));
  const fresh = $derived(items.filter((item) => item.actions.includes(Import)));
  const bySource = $derived([...Map.groupBy(items, (item) => item.source)]);
  const reachesProject = $derived(items.some((item) => item.scope === plan.Scope.Project));
  const onlyUpdates = $derived(chosen.length > 0 && chosen.every((item) => item.action === Replace));
  const verb = $derived(preview?.inPlace ? "Migrate" : onlyUpdates ? "Update" : "Import");
  const importing = new Action();

  function chooseAll(action: view.ImportAction): void {
    for (const item of action === Skip ? items : fresh) request.actions[item.id] = action;
  }

  function answer(server: string, variable: string, value: string): void {
    const others = answers.filter((other) => other.server !== server || other.variable !== variable);
    request.answers = [...others, { server, variable, value }];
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
  title={preview ? `Import from ${preview.client || "all sources"}` : "Import servers"}
  size="large"
  edits={Object.keys(request.actions).length + Object.keys(request.offers).length + answers.length}
  onclose={ui.close}
  onsubmit={() => importing.run(apply)}
>
  <ProblemBox problem={loaded.problem} />
  {#if preview}
    <div class="row">
      <input
        type="checkbox"
        aria-label="Import all that are new"
        checked={chosen.length > 0}
        indeterminate={chosen.length > 0 && fresh.some((item) => item.action === Skip)}
        disabled={fresh.length + chosen.length === 0}
        onchange={() => chooseAll(chosen.length > 0 ? Skip : Import)}
      >
      <p class="grow muted clip" data-tip={path}>
        {counted(items.length, "server")} in
        {#if path}
          <code>{tidyPath(path)}</code>
        {:else}
          {counted(bySource.length, "file")}
        {/if}
      </p>
      {#if preview.scope && !preview.inPlace}
        <span class="muted">Into</span>
        <Segmented
          label="Scope"
          value={preview.scope}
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
    {#each preview.warnings ?? [] as warning}
      <Callout tone="warning">{warning}</Callout>
    {/each}
    {#if reachesProject && !preview.inPlace}
      <label class="row">
        <input type="checkbox" bind:checked={request.useVariables}>
        Write variables in place of secrets, to keep them out of the repository
      </label>
    {/if}
    {#each bySource as [source, group] (source)}
      <div>
        {#if !path}
          <h3 class="row small">
            {group[0]?.client}
            <code class="grow clip muted" data-tip={source}>{tidyPath(source)}</code>
            <span class="muted"
              >into {group[0]?.scope === plan.Scope.Project ? "this project" : "the global file"}</span
            >
          </h3>
        {/if}
        <ul>
          {#each group as item (item.id)}
            <Item
              {item}
              answers={answers.filter(({ server }) => server === item.id)}
              onaction={(action) => (request.actions[item.id] = action)}
              onoffer={(offer) => (request.offers[item.id] = offer)}
              onanswer={(variable, value) => answer(item.id, variable, value)}
            />
          {/each}
        </ul>
      </div>
    {/each}
    {#if preview.diff}
      <Diff text={preview.diff} />
    {/if}
  {:else if !loaded.problem}
    <p class="muted">Reading…</p>
  {/if}
  {#snippet status()}
    {#if preview?.keyCount}
      <KeyChoice count={preview.keyCount} bind:place={request.keys} />
    {/if}
    {#if preview?.refusal}
      <Callout tone="warning"
        >{preview.refusal}
        {#snippet actions()}
          {#if reachesProject && !trusted}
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
    <Button kind="primary" type="submit" disabled={chosen.length === 0 || Boolean(preview?.refusal)}
      >{verb} {counted(chosen.length, "server")}</Button
    >
  {/snippet}
</Dialog>

<style>
  h3 {
    padding-bottom: var(--s1);
    font-weight: 600;
    white-space: nowrap;
  }
  h3 > * {
    font-weight: 400;
  }
</style>
