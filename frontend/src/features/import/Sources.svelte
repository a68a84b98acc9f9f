<script lang="ts">
  import FileJson from "@lucide/svelte/icons/file-braces";
  import FolderSearch from "@lucide/svelte/icons/folder-search";
  import { Imports, Shell } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { ui } from "@/state/ui.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import Dialog from "@/ui/Dialog.svelte";
  import Empty from "@/ui/Empty.svelte";
  import { counted } from "@/ui/format";
  import ProblemBox from "@/ui/ProblemBox.svelte";

  const LOOKED_FOR =
    "Patchbay looked for Claude Desktop, Claude Code, Cursor, VS Code, Codex, OpenCode, Gemini CLI, Windsurf, Zed " +
    "and Pi's MCP extensions.";
  const sources = new Query(() => Imports.Sources());

  function choose(path: string): void {
    if (path) ui.open({ kind: "import", path });
  }
</script>

<Dialog title="Import servers" size="medium" onclose={ui.close}>
  <ProblemBox problem={sources.problem} />
  {#if sources.value?.length === 0}
    <Empty icon={FolderSearch} title="Nothing in the usual places" text={LOOKED_FOR} />
  {:else if sources.value}
    <p class="muted">
      These were found in the usual places. You see a preview first, and other clients' files are never changed.
    </p>
    <div class="sources">
      {#each sources.value as source (source.path)}
        <button type="button" class="row" onclick={() => choose(source.path)}>
          <strong>{source.client}</strong>
          <code class="grow clip muted">{tidyPath(source.path)}</code>
          {#if source.fault}
            <Badge tone="danger">broken</Badge>
          {:else}
            <Badge>{source.servers < 0 ? "not read yet" : counted(source.servers, "server")}</Badge>
          {/if}
        </button>
      {/each}
    </div>
  {/if}
  {#snippet footer()}
    <Button icon={FileJson} onclick={async () => choose(await Shell.ChooseFile(feed.snapshot.home))}
      >Choose a file…</Button
    >
    <span class="grow"></span>
    <Button onclick={ui.close}>Cancel</Button>
    {#if (sources.value?.length ?? 0) > 1}
      <Button kind="primary" onclick={() => ui.open({ kind: "import", all: true })}>Preview all</Button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .sources {
    overflow: hidden;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
  }
  button {
    width: 100%;
    padding: 10px var(--s3);
    outline-offset: -2px;
  }
  button + button {
    border-top: 1px solid var(--line);
  }
  button:hover {
    background: var(--accent-soft);
  }
  strong {
    flex: none;
    min-width: 110px;
    font-weight: 500;
  }
</style>
