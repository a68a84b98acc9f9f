<script lang="ts">
  import CircleCheck from "@lucide/svelte/icons/circle-check";
  import Copy from "@lucide/svelte/icons/copy";
  import { Doctor, view, Workspaces } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { feed } from "@/state/feed.svelte";
  import { moveKeys, SSH_CAUTION } from "@/state/keys.svelte";
  import { attempt } from "@/state/toasts.svelte";
  import { ui } from "@/state/ui.svelte";
  import Button from "@/ui/Button.svelte";
  import Callout from "@/ui/Callout.svelte";
  import Empty from "@/ui/Empty.svelte";
  import { counted } from "@/ui/format";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Scroll from "@/ui/Scroll.svelte";
  import { copyDiagnostics } from "./diagnostics";
  import Finding from "./Finding.svelte";

  const AT_FIRST = 50;
  let showAll = $state(false);
  const loaded = new Query(() => feed.after(Doctor.Findings("")));
  const findings = $derived(loaded.value ?? []);
  const errors = $derived(findings.filter((finding) => finding.severity === view.Severity.Error).length);
  const warnings = $derived(findings.filter((finding) => finding.severity === view.Severity.Warning).length);
  const withPlainKeys = $derived(findings.filter(({ code }) => code === "key-in-file").map(({ cardId }) => cardId));
  const groups = $derived([...Map.groupBy(findings, (finding) => finding.cardId)]);

  function nextStep({ code, cardId: id, path }: view.Finding): [string, () => void] | undefined {
    if (code === "unread-mcp-json") return ["Import…", () => ui.open({ kind: "import", path })];
    if (code === "mcp-json-drifted") return ["Compare…", () => ui.open({ kind: "import", path })];
    if (code === "sign-in-needed" && feed.byId.get(id)?.account)
      return ["Sign in", () => ui.open({ kind: "sign-in", id })];
    if (code === "dead-rule") return ["Show rules", () => ui.show(id, "rules")];
    if (code === "server-exited" || id.startsWith("extension:")) return ["Show log", () => ui.show(id, "logs")];
    if (id) return ["Edit", () => ui.open({ kind: "editor", id })];
    return path ? ["Open file", () => attempt(Workspaces.OpenFile(path))] : undefined;
  }
</script>

<ProblemBox problem={loaded.problem} />
{#if loaded.value?.length === 0}
  <Empty icon={CircleCheck} title="No problems" text="Pi can read every file, and nothing in them is being ignored.">
    <Button icon={Copy} onclick={() => copyDiagnostics()}>Copy diagnostics</Button>
  </Empty>
{:else if loaded.value}
  <Scroll page label="Problems">
    <div class="row">
      <p class="grow muted">
        {counted(errors, "error")} and {counted(warnings, "warning")}. A fix shows its change first, and can be undone.
      </p>
      <Button icon={Copy} onclick={() => copyDiagnostics()}>Copy diagnostics</Button>
    </div>
    {#if withPlainKeys.length > 1}
      <Callout tone="accent">
        {counted(withPlainKeys.length, "server")} have keys in plain text. {SSH_CAUTION}
        {#snippet actions()}
          <Button small kind="primary" onclick={() => moveKeys(withPlainKeys)}>Move all to the keychain</Button>
        {/snippet}
      </Callout>
    {/if}
    {#each showAll ? groups : groups.slice(0, AT_FIRST) as [id, group] (id)}
      <section>
        <h2 class="clip">{group[0]?.server || "Files and settings"}</h2>
        {#each group as finding, index (index)}
          {const step = $derived(nextStep(finding))}
          <Finding {finding}
            >{#if step}
              <Button small onclick={step[1]}>{step[0]}</Button>
            {/if}</Finding
          >
        {/each}
      </section>
    {/each}
    {#if groups.length > AT_FIRST && !showAll}
      <div><Button onclick={() => (showAll = true)}>Show all</Button></div>
    {/if}
  </Scroll>
{/if}

<style>
  section {
    display: grid;
    gap: 6px;
  }
</style>
