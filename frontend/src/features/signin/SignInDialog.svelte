<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import ExternalLink from "@lucide/svelte/icons/external-link";
  import { onMount } from "svelte";
  import { copyText, SignIns, type view, Workspaces } from "@/backend";
  import { Action } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import { announce } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import Field from "@/ui/Field.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";

  const { card }: { card: view.Card } = $props();
  const signingIn = new Action();
  const helping = new Action();
  let pasted = $state("");
  let copied = $state(false);
  let now = $state(Date.now());
  let mounted = true;

  const pending = $derived(
    signingIn.busy && feed.snapshot.activity.signIn?.url ? feed.snapshot.activity.signIn : undefined,
  );
  const secondsLeft = $derived(Math.max(0, Math.floor(((pending?.endsAt ?? 0) - now) / 1000)));

  function start(): void {
    pasted = "";
    copied = false;
    void signingIn.run(async () => {
      announce(await SignIns.Run(card.id));
      if (!mounted) return;
      ui.seek(card.id);
      ui.close();
    });
  }

  onMount(() => {
    start();
    const clock = setInterval(() => (now = Date.now()), 1000);
    return () => {
      mounted = false;
      clearInterval(clock);
      void SignIns.Cancel();
    };
  });
</script>

<Dialog
  title="Sign in to {card.name}"
  onclose={ui.close}
  onsubmit={() => pasted && helping.run(() => SignIns.Paste(pasted))}
>
  {#if pending}
    {const { url } = $derived(pending)}
    <p>Finish signing in at <strong class="wrap">{pending.site}</strong>, in your browser. Pi uses the same sign-in.</p>
    <div class="row scopes">
      <span class="muted">{pending.scopes ? "It asks for" : "It asks for no particular scope."}</span>
      {#each pending.scopes ?? [] as scope}
        <Badge>{scope}</Badge>
      {/each}
    </div>
    <ProblemBox problem={pending.problem} tone="warning" />
    <div class="row">
      <Button icon={ExternalLink} onclick={() => helping.run(() => Workspaces.OpenLink(url))}>Open again</Button>
      <Button icon={Copy} onclick={async () => (copied = await copyText(url))}
        >{copied ? "Copied" : "Copy link"}</Button
      >
    </div>
    <Field
      label="Redirect URL"
      bind:value={pasted}
      mono
      secret
      fault={helping.problem && `${helping.problem.cause} ${helping.problem.remedy ?? ""}`}
      hint="If the browser is on another machine, paste the address that it ends on, even if that page does not load."
    />
  {:else if signingIn.problem}
    <ProblemBox problem={signingIn.problem} />
  {:else}
    <p class="muted">Finding out where to sign in…</p>
  {/if}
  {#snippet footer()}
    {#if pending}
      <span class="grow muted small"
        >Waiting, {Math.floor(secondsLeft / 60)}:{String(secondsLeft % 60).padStart(2, "0")} left</span
      >
    {/if}
    {#if signingIn.problem}
      <Button onclick={() => ui.open({ kind: "editor", id: card.id })}>Edit server</Button>
      <Button kind="primary" onclick={start}>Try again</Button>
    {:else}
      <Button onclick={ui.close}>Cancel</Button>
      {#if pasted}
        <Button kind="primary" type="submit">Finish</Button>
      {/if}
    {/if}
  {/snippet}
</Dialog>

<style>
  strong {
    font-weight: 600;
  }
  .scopes {
    flex-wrap: wrap;
    gap: 6px;
    overflow: hidden;
  }
</style>
