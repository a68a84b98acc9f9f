<script lang="ts">
  import { Projects, type view } from "@/backend";
  import { Action } from "@/state/async.svelte";
  import { announce } from "@/state/toasts.svelte";
  import Button from "@/ui/Button.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import { baseName } from "@/ui/format";
  import ProblemBox from "@/ui/ProblemBox.svelte";

  const { copy, secrets, onclose }: { copy: view.Copy; secrets: view.CopySecrets; onclose: () => void } = $props();
  const copying = new Action();

  function run(choice: Partial<view.Copy>): void {
    void copying.run(async () => {
      announce(await Projects.Copy({ ...copy, ...choice }));
      onclose();
    });
  }
</script>

<Dialog title="Copy {copy.name} to {baseName(copy.to)}?" {onclose}>
  <p class="wrap">
    It holds a secret in <code>{secrets.places?.join(", ")}</code>, and a project's mcp.json is often committed.
  </p>
  <p class="muted wrap">
    {#if secrets.variables}
      The copy can read <code>{secrets.variables.join(", ")}</code> from your shell instead.
    {:else}
      Pi expands no variable where the secret stands. To use the server in every project without that risk, move it to
      your global file.
    {/if}
  </p>
  {#snippet status()}
    <ProblemBox problem={copying.problem} />
  {/snippet}
  {#snippet footer()}
    <Button kind="danger" onclick={() => run({ allowSecrets: true })}>Copy the secret too</Button>
    <span class="grow"></span>
    <Button data-autofocus={!secrets.variables || undefined} onclick={onclose}>Cancel</Button>
    {#if secrets.variables}
      <Button kind="primary" data-autofocus onclick={() => run({ useVariables: true })}>Use variables</Button>
    {/if}
  {/snippet}
</Dialog>
