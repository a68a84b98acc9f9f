<script lang="ts">
  import { Keys, type view } from "@/backend";
  import { Action, Query } from "@/state/async.svelte";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { KeyPrompt, SSH_CAUTION } from "@/state/keys.svelte";
  import { change } from "@/state/toasts.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import KeyDialog from "@/ui/KeyDialog.svelte";
  import Section from "@/ui/Section.svelte";

  const loaded = new Query(() => feed.after(Keys.List()));
  const prompt = new KeyPrompt(() => loaded.reload());
  const unlocking = new Action();

  function nameOf({ server, source, workspace }: view.KeyUser): string {
    if (!server) return tidyPath(source);
    return workspace ? `${server} in ${tidyPath(workspace)}` : server;
  }

  function describe({ users, missing }: view.StoredKey): string {
    if (users.length === 0) return "No known server reads it";
    return `${missing ? "Needed" : "Read"} by ${users.map(nameOf).join(", ")}`;
  }

  function replace({ name, missing, users }: view.StoredKey): void {
    prompt.asked = { name, isMissing: missing, users: users.map(nameOf) };
  }

  async function remove({ name }: view.StoredKey): Promise<void> {
    await change(Keys.Delete(name, false));
    loaded.reload();
  }

  async function unlock(): Promise<void> {
    await unlocking.run(Keys.Unlock);
    loaded.reload();
  }
</script>

<Section title="Keys in your keychain" text="Pi reads them through patchbay-cli. {SSH_CAUTION}">
  {#each loaded.value ?? [] as key (key.name)}
    <fieldset class="row" aria-label={key.name}>
      <div class="grow">
        <div class="row">
          <code class="clip">{key.name}</code>
          {#if key.missing}
            <Badge tone="warning">missing</Badge>
          {/if}
        </div>
        <p class="muted small wrap">{describe(key)}</p>
      </div>
      {#if key.users.length === 0}
        <Button small kind="danger" onclick={() => remove(key)}>Delete</Button>
      {/if}
      <Button small onclick={() => replace(key)}>{key.missing ? "Enter it…" : "Replace…"}</Button>
    </fieldset>
  {:else}
    <div class="row">
      {#if loaded.problem}
        <p class="grow muted wrap">{loaded.problem.cause} {unlocking.problem?.remedy}</p>
      {:else if loaded.value}
        <p class="grow muted">None yet. A key that you type into a server's form is stored here.</p>
      {:else}
        <p class="grow muted">Asking the keychain…</p>
      {/if}
      {#if loaded.problem?.code === "keychain-locked"}
        <Button small disabled={unlocking.busy} onclick={unlock}>Unlock…</Button>
      {/if}
    </div>
  {/each}
</Section>
{#if prompt.asked}
  {const asked = $derived(prompt.asked)}
  <KeyDialog
    {...asked}
    problem={prompt.storing.problem}
    onsubmit={(value) => prompt.store(asked.name, value)}
    onclose={prompt.close}
  />
{/if}
