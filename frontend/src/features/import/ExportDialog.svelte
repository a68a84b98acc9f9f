<script lang="ts" module>
  /** The client last chosen, since a team copies for the same one again and again. */
  let target = $state("claude-code");
</script>

<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import { copyText, Imports, type view } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { toasts } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import Field from "@/ui/Field.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";

  const { card }: { card: view.Card } = $props();
  const targets = new Query(() => Imports.Targets());
  const exported = new Query(() => feed.after(Imports.Export(target, [card.id])));
  const places = $derived(exported.value?.places?.map(tidyPath).join(" or "));

  async function copy(): Promise<void> {
    if (!exported.value || !(await copyText(exported.value.text))) return;
    const client = targets.value?.find(({ id }) => id === target)?.name;
    toasts.current = { text: `Copied ${card.name} for ${client}.`, detail: places && `It goes in ${places}.` };
    ui.close();
  }
</script>

<Dialog title="Copy {card.name} for another client" size="medium" onclose={ui.close} onsubmit={copy}>
  {#if targets.value}
    <Field
      label="Client"
      autofocus
      options={targets.value.map(({ id, name }) => ({ value: id, label: name }))}
      hint={places && `It goes in ${places}. Patchbay never writes another client's file.`}
      bind:value={target}
    />
  {/if}
  <ProblemBox problem={exported.problem} />
  {#if exported.value?.notes}
    <Callout tone="warning">
      {#each exported.value.notes as note}
        <p class="small">{note}</p>
      {/each}
    </Callout>
  {/if}
  {#if exported.value}
    <pre class="well">{exported.value.text}</pre>
  {/if}
  {#snippet footer()}
    <span class="grow"></span>
    <Button onclick={ui.close}>Cancel</Button>
    <Button kind="primary" type="submit" icon={Copy} disabled={!exported.value}>Copy</Button>
  {/snippet}
</Dialog>
