<script lang="ts">
  import FlaskConical from "@lucide/svelte/icons/flask-conical";
  import Import from "@lucide/svelte/icons/import";
  import LibraryBig from "@lucide/svelte/icons/library-big";
  import Plus from "@lucide/svelte/icons/plus";
  import { Workspaces } from "@/backend";
  import { attempt } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Logo from "@/ui/Logo.svelte";

  const ways = [
    {
      icon: Plus,
      title: "Add server",
      text: "Paste a snippet, a command or a URL, and test it before you save.",
      run: () => ui.open({ kind: "editor", id: "" }),
    },
    {
      icon: Import,
      title: "Import",
      text: "Bring over what you use in Claude, Cursor, VS Code, Codex and others.",
      run: () => ui.open({ kind: "import" }),
    },
    {
      icon: LibraryBig,
      title: "Browse the catalog",
      text: "Pick a well-known server, and fill in only what it needs.",
      run: () => (ui.page = "catalog"),
    },
    {
      icon: FlaskConical,
      title: "Try the demo",
      text: "Look around with sample servers. Your files stay as they are.",
      run: () => attempt(Workspaces.SetDemo(true)),
    },
  ];
</script>

<div class="welcome">
  <div class="content">
    <Logo size={44} />
    <h2>Welcome to Patchbay</h2>
    <p class="muted">
      Pi has no MCP servers yet. Those that you add here, or with <code>pi mcp add</code>, appear with their state and
      tools.
    </p>
    <div class="ways">
      {#each ways as way (way.title)}
        <button type="button" onclick={way.run}>
          <way.icon size={16} aria-hidden="true" />
          <strong>{way.title}</strong>
          <span class="muted small">{way.text}</span>
        </button>
      {/each}
    </div>
  </div>
</div>

<style>
  .welcome {
    display: flex;
    flex: 1;
    padding: var(--s4);
    overflow: auto;
  }
  .content {
    display: grid;
    justify-items: center;
    gap: var(--s2);
    max-width: 560px;
    margin: auto;
    text-align: center;
  }
  h2 {
    font-size: 20px;
  }
  p {
    max-width: 420px;
  }
  code {
    white-space: nowrap;
  }
  .ways {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--s3);
    margin-top: var(--s3);
  }
  button {
    display: grid;
    grid-template-columns: auto 1fr;
    align-content: start;
    align-items: center;
    gap: 2px 10px;
    padding: var(--s3) var(--s4);
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  button:hover {
    border-color: var(--line-strong);
    background: var(--hover);
  }
  button :global(svg) {
    color: var(--accent);
  }
  strong {
    font-weight: 600;
  }
  span {
    grid-column: 2;
  }
</style>
