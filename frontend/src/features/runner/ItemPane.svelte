<script lang="ts">
  import { untrack } from "svelte";
  import { Runner, view } from "@/backend";
  import { Action, Query } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Field from "@/ui/Field.svelte";
  import { focusSoon } from "@/ui/focus";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Switch from "@/ui/Switch.svelte";
  import Body from "./Body.svelte";
  import type { Bench } from "./bench.svelte";
  import Description from "./Description.svelte";
  import Panel from "./Panel.svelte";

  /** The arguments of a resource, a template or a prompt. */
  const { bench, item, canWatch }: { bench: Bench; item: view.Item; canWatch: boolean } = $props();
  const MOST_SUGGESTED = 12;
  const recalled = $derived(ui.workbench.values);
  let values = $derived<Record<string, string>>(recalled ?? {});
  let submitted = $state(false);
  const watching = new Action();
  const changes = $derived(feed.snapshot.activity.resourceChanges);
  let changesRead = 0;
  const isPrompt = $derived(item.kind === view.ItemKind.Prompt);
  const wanted = $derived(item.arguments ?? []);

  // One argument's suggestions may depend on the others.
  const suggestions = new Query(() => {
    if (bench.attachments === 0) return undefined;
    return Promise.all(wanted.map(({ name }) => Runner.Complete(item, name, values)));
  });

  function isMissing({ name, required }: view.Argument): boolean {
    return required && !values[name];
  }

  export async function fetchIt(): Promise<void> {
    submitted = true;
    const missing = wanted.find(isMissing);
    if (missing) {
      focusSoon("[data-arguments] [aria-invalid=true]");
      bench.skip(`${missing.label}: This is required.`);
    } else {
      await bench.fetch(item, values);
    }
  }

  function edit(name: string, text: string): void {
    values = { ...values, [name]: text };
    if (watching.busy) void Runner.StopWatching();
  }

  function watch(on: boolean): void {
    void (on ? watching.run(() => Runner.Watch(item, values)) : Runner.StopWatching());
  }

  // A change that comes during a read waits for it, so that the last one is never missed.
  $effect(() => {
    if (changes === changesRead || bench.waitingFor) return;
    changesRead = changes;
    untrack(() => watching.busy && fetchIt());
  });

  $effect(() => () => {
    if (watching.busy) void Runner.StopWatching();
  });
</script>

<Panel title="Arguments">
  <Body label="Fields">
    {#if !isPrompt}
      <code class="wrap">{item.address}</code>
    {/if}
    <Description text={item.description} />
    <div class="stack" data-arguments>
      {#each wanted as argument, index}
        {const offered = $derived(
          suggestions.value?.[index]?.filter((text) => text !== values[argument.name]).slice(0, MOST_SUGGESTED) ?? [],
        )}
        <Field
          label={argument.required ? `${argument.label} (required)` : argument.label}
          hint={argument.description}
          fault={submitted && isMissing(argument) ? "This is required." : undefined}
          lines={isPrompt ? 1 : undefined}
          bind:value={() => values[argument.name] ?? "", (text) => edit(argument.name, text)}
        />
        {#if offered.length > 0}
          <fieldset aria-label="Suggestions for {argument.label}">
            {#each offered as text}
              <Button small onclick={() => edit(argument.name, text)}><span class="clip">{text}</span></Button>
            {/each}
          </fieldset>
        {/if}
      {/each}
    </div>
    {#if canWatch && !isPrompt}
      <div class="row small">
        <Switch label="Watch for changes" checked={watching.busy} onchange={watch} />
        Watch for changes
      </div>
    {/if}
    <ProblemBox problem={watching.problem} />
  </Body>
</Panel>

<style>
  .stack:not(:has(:global(*))) {
    display: none;
  }
  fieldset {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    margin-top: calc(-1 * var(--s1));
  }
  span {
    max-width: 180px;
  }
</style>
