<script lang="ts">
  import Eraser from "@lucide/svelte/icons/eraser";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import { counted } from "@/ui/format";
  import IconButton from "@/ui/IconButton.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import type { Arguments } from "./arguments.svelte";
  import Body from "./Body.svelte";
  import type { Bench } from "./bench.svelte";
  import Description from "./Description.svelte";
  import Faults from "./Faults.svelte";
  import Json from "./Json.svelte";
  import Panel from "./Panel.svelte";
  import SchemaForm from "./SchemaForm.svelte";
  import Strays from "./Strays.svelte";

  const { bench, args }: { bench: Bench; args: Arguments | undefined } = $props();

  // A go-ahead is for the arguments as they were when it was asked for.
  $effect(() => {
    if (bench.unconfirmed && bench.unconfirmed.json !== args?.json) bench.unconfirmed = undefined;
  });
</script>

<Panel title="Arguments">
  {#snippet tools()}
    {#if args?.form}
      <span class="grow"></span>
      <IconButton small icon={Eraser} label="Reset the arguments" onclick={() => args.reset()} />
      <Segmented
        label="View"
        value={args.view}
        options={[
          { value: "form", label: "Form", disabled: args.isBrokenJson },
          { value: "json", label: "JSON" },
          { value: "schema", label: "Schema" },
        ]}
        onchange={(chosen) => (args.view = chosen)}
      />
    {/if}
  {/snippet}
  {#key args}
    {#if args}
      <div class="arguments" data-arguments>
        {#if args.problem}
          <div class="note"><ProblemBox problem={args.problem} tone="warning" /></div>
        {/if}
        {#if args.form && args.view === "form"}
          <Strays {args} />
          <Body label="Fields">
            <Description text={args.form.tool.description} />
            <SchemaForm
              form={args.form.form}
              value={args.value}
              faults={args.faults}
              submitted={args.submitted}
              onchange={(value) => args.setValue(value)}
            />
          </Body>
          {#if args.submitted && args.faults.length > 0 && !args.unreadable}
            <div class="against row small">
              <span class="grow clip muted">{counted(args.faults.length, "fault")}</span>
              <Button small data-tip="See how the server takes it" onclick={() => bench.run(args, true)}>
                Send it as it is
              </Button>
            </div>
          {/if}
        {:else if args.form && args.view === "json"}
          <Json
            fills
            label="Arguments as JSON"
            text={args.json}
            isInvalid={args.unreadable}
            onchange={(json) => args.setJson(json)}
          />
          {#if args.faults.length > 0}
            <div class="note small">
              <Callout tone={args.unreadable ? "danger" : "warning"}><Faults faults={args.faults} most={3} /></Callout>
            </div>
          {/if}
        {:else if args.form}
          <Json fills label="The tool's definition" text={args.form.definition} />
        {/if}
      </div>
    {/if}
  {/key}
</Panel>

<style>
  .arguments {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .note {
    padding: var(--s1) var(--s2) var(--s2);
  }
  .against {
    padding: var(--s1) var(--s2) var(--s1) var(--s3);
    border-top: 1px solid var(--line);
  }
  /* The three views need the heading's room. */
  @container (width < 310px) {
    :global(section[aria-label="Arguments"] h3) {
      display: none;
    }
  }
</style>
