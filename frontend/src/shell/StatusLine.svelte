<script lang="ts">
  import PinProgress from "@/features/pin/PinProgress.svelte";
  import { feed } from "@/state/feed.svelte";
  import { ui } from "@/state/ui.svelte";
  import { counted } from "@/ui/format";
  import Announcer from "./Announcer.svelte";

  const summary = $derived.by(() => {
    const count = (state: string): number => feed.cards.filter((card) => card.state === state).length;
    const signIn = count("needs-auth");
    const failed = count("failed");
    const disabled = count("disabled");
    const tools = feed.cards.reduce((sum, card) => sum + (card.state === "connected" ? card.toolCount : 0), 0);
    const parts = [
      `${count("connected")}/${feed.cards.length - disabled} connected`,
      signIn && `${signIn} ${signIn === 1 ? "needs" : "need"} sign-in`,
      failed && `${failed} failed`,
      disabled && `${disabled} disabled`,
      counted(tools, "tool"),
    ];
    return feed.cards.length > 0 ? parts.filter(Boolean).join(" · ") : "No servers";
  });
</script>

<footer class="row muted small">
  <span class="grow clip">{feed.snapshot.ready ? summary : "Reading your shell's environment…"}</span>
  <PinProgress />
  <button type="button" onclick={() => ui.open({ kind: "history" })}>Recent changes <kbd>H</kbd></button>
  <button type="button" onclick={() => ui.open({ kind: "keys" })}>Shortcuts <kbd>?</kbd></button>
  <Announcer />
</footer>

<style>
  footer {
    grid-area: status;
    gap: var(--s4);
    padding: 0 var(--s3) 0 var(--s4);
  }
  button {
    height: 24px;
  }
  button:hover {
    color: var(--text);
  }
</style>
