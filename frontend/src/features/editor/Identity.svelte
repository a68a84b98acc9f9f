<script lang="ts">
  import { plan } from "@/backend";
  import { feed } from "@/state/feed.svelte";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import Field from "@/ui/Field.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import type { EditorSession } from "./session.svelte";

  interface Props {
    session: EditorSession;
    withTransport: boolean;
    autofocus: boolean;
    ontrust: () => void;
  }

  const { session, withTransport, autofocus, ontrust }: Props = $props();
  const aboutScope = $derived(session.faults.scope ?? session.review.value?.hints.scope);
</script>

<div class="identity">
  <Field
    label="Name"
    bind:value={session.draft.name}
    {autofocus}
    fault={session.faults.name}
    warning={session.review.value?.hints.name}
  />
  <div class="choice">
    <span aria-hidden="true">Scope</span>
    <Segmented
      label="Scope"
      value={session.draft.scope}
      options={[
        { value: plan.Scope.Global, label: "Global" },
        { value: plan.Scope.Project, label: "Project", disabled: !feed.workspace.path },
      ]}
      onchange={(scope) => (session.draft.scope = scope)}
    />
  </div>
  {#if withTransport}
    <div class="choice">
      <span aria-hidden="true">Transport</span>
      <Segmented
        label="Transport"
        value={session.draft.fields.transport ?? ""}
        options={[
          { value: "stdio", label: "stdio" },
          { value: "http", label: "HTTP" },
        ]}
        onchange={(transport) => (session.draft.fields.transport = transport)}
      />
    </div>
  {/if}
</div>
{#if aboutScope}
  <Callout tone={session.faults.scope ? "danger" : "warning"}
    >{aboutScope}
    {#snippet actions()}
      {#if !feed.workspace.trusted}
        <Button small onclick={ontrust}>Trust…</Button>
      {/if}
    {/snippet}
  </Callout>
{/if}

<style>
  .identity {
    display: grid;
    grid-auto-columns: auto;
    grid-auto-flow: column;
    grid-template-columns: 1fr;
    align-items: start;
    gap: var(--s3);
  }
  .choice {
    display: grid;
    gap: var(--s1);
  }
  span {
    font-size: var(--small);
    font-weight: 500;
  }
</style>
