<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import Download from "@lucide/svelte/icons/download";
  import { copyText, Shell, type view } from "@/backend";
  import { feed } from "@/state/feed.svelte";
  import { attempt, change, toasts } from "@/state/toasts.svelte";
  import IconButton from "@/ui/IconButton.svelte";

  /** The caption of something that can be copied as it is shown, or saved whole. */
  interface Props {
    caption: string;
    text: string | undefined;
    fileName: string;
    save: (path: string) => Promise<view.Done>;
  }

  const { caption, text, fileName, save }: Props = $props();

  async function copy(): Promise<void> {
    if (await copyText(text ?? "")) toasts.current = { text: "Copied." };
  }

  async function saveAs(): Promise<void> {
    const path = await attempt(Shell.ChooseSaveFile(feed.snapshot.home, fileName));
    if (path) await change(save(path));
  }
</script>

<div class="row small">
  <span class="grow clip muted">{caption}</span>
  {#if text}
    <IconButton small icon={Copy} label="Copy" onclick={copy} />
  {/if}
  <IconButton small icon={Download} label="Save as {fileName}" onclick={saveAs} />
</div>

<style>
  div {
    gap: 0;
    margin-right: calc(-1 * var(--s1));
  }
</style>
