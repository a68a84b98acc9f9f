<script lang="ts">
  import { untrack } from "svelte";
  import { Runner, type view } from "@/backend";
  import { Action } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Switch from "@/ui/Switch.svelte";
  import Inputs from "./Inputs.svelte";
  import Outcome from "./Outcome.svelte";

  /** Reads a resource or a template, or previews a prompt. */
  const { id, item, canWatch }: { id: string; item: view.Item; canWatch: boolean } = $props();
  const values = $state<Record<string, string>>({});
  const suggestions = $state<Record<string, string[]>>({});
  let faults = $state.raw<Record<string, string>>({});
  let outcome = $state.raw<view.Outcome>();
  const fetching = new Action();
  const watching = new Action();
  const changes = $derived(feed.snapshot.activity.resourceChanges);
  const isPrompt = $derived(item.kind === "prompt");

  function fetchIt(): void {
    const missing = item.inputs?.filter((input) => input.required && !values[input.name]) ?? [];
    faults = Object.fromEntries(missing.map((input) => [input.name, "This is required."]));
    if (missing.length === 0) void fetching.run(async () => (outcome = await Runner.Fetch(id, item, values)));
  }

  // One argument's suggestions may depend on the others.
  function suggest(): void {
    for (const { name } of item.inputs ?? [])
      void Runner.Complete(id, item, name, values).then((found) => (suggestions[name] = found));
  }

  function edit(name: string, text: string): void {
    values[name] = text;
    suggest();
    void Runner.StopWatching();
  }

  $effect(() => {
    void changes;
    untrack(() => (watching.busy || !item.inputs) && fetchIt());
  });

  $effect(() => {
    untrack(suggest);
    return () => void Runner.StopWatching();
  });
</script>

<Dialog title={item.label} size="medium" onclose={ui.close} onsubmit={fetchIt}>
  {#if !isPrompt}
    <code class="muted wrap">{item.address}</code>
  {/if}
  {#if item.description}
    <p class="wrap">{item.description}</p>
  {/if}
  <Inputs inputs={item.inputs ?? []} {values} {faults} {suggestions} oneLine={!isPrompt} onchange={edit} />
  {#if outcome}
    {#key outcome.id}
      <Outcome {outcome} />
    {/key}
  {/if}
  {#snippet status()}
    <ProblemBox problem={fetching.problem ?? watching.problem} />
  {/snippet}
  {#snippet footer()}
    {#if canWatch && !isPrompt}
      <Switch
        label="Watch for changes"
        checked={watching.busy}
        onchange={(on) => (on ? watching.run(() => Runner.Watch(id, item, values)) : Runner.StopWatching())}
      />
      <span class="grow small">Watch for changes</span>
    {/if}
    <Button kind="primary" type="submit">{isPrompt ? "Preview" : "Read"}</Button>
  {/snippet}
</Dialog>
