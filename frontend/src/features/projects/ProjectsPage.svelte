<script lang="ts">
  import FolderOpen from "@lucide/svelte/icons/folder-open";
  import { Keys, Projects, view, Workspaces } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { OVERRIDE_CAUTION } from "@/state/team.svelte";
  import { attempt, change } from "@/state/toasts.svelte";
  import { chooseWorkspace } from "@/state/workspace";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import Empty from "@/ui/Empty.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Scroll from "@/ui/Scroll.svelte";
  import Search from "@/ui/Search.svelte";
  import Section from "@/ui/Section.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import Grid from "./Grid.svelte";
  import SecretsDialog from "./SecretsDialog.svelte";

  const AT_FIRST = 50;
  let showAll = $state(false);
  const grid = new Query(() => feed.after(Projects.Grid()));
  const columns = $derived(grid.value?.columns ?? []);
  const rows = $derived(grid.value?.rows ?? []);
  const differing = $derived(rows.filter((row) => row.differs));
  const namesWidth = $derived.by(() => {
    const CHARACTER = 7;
    const PADDING = 32;
    return PADDING + CHARACTER * rows.reduce((longest, { name }) => Math.max(longest, name.length), 0);
  });
  const pageWidth = $derived(Math.max(920, 200 + namesWidth + 170 * columns.length));
  // As text, so that git is asked again only when the workspaces change.
  const workspaces = $derived(JSON.stringify(columns.map(({ path }) => path)));
  const shared = new Query(() => Keys.SharedAmong(JSON.parse(workspaces)));

  let query = $state("");
  let filter = $state<"all" | "differing">("all");
  const matching = $derived(
    (filter === "all" ? rows : differing).filter(({ name }) => name.toLowerCase().includes(query.trim().toLowerCase())),
  );

  let asking = $state.raw<{ copy: view.Copy; secrets: view.CopySecrets }>();

  async function oncopy(copy: view.Copy): Promise<void> {
    const secrets = await attempt(Projects.SecretsIn(copy.from, copy.name));
    if (secrets?.places) asking = { copy, secrets };
    else if (secrets) await change(Projects.Copy(copy));
  }
</script>

<!-- Other workspaces' files are not watched. -->
<svelte:window onfocus={() => grid.reload()} />

<ProblemBox problem={grid.problem} />
{#if grid.value && columns.length === 0 && !grid.value.decisions}
  <Empty icon={FolderOpen} title="No workspaces yet" text="Those that you open or trust appear here, side by side.">
    <Button onclick={chooseWorkspace}>Open folder…</Button>
  </Empty>
{:else if grid.value}
  <Scroll page label="Projects" --page-width="{pageWidth}px" --names-wanted="{namesWidth}px">
    <Section
      title="Servers by workspace"
      text="A cell shows only what differs from your setting, and changes that workspace alone."
    >
      <div class="filters row">
        <Search main label="Search servers" results="tbody button" bind:value={query} />
        <Segmented
          label="Show"
          value={filter}
          options={[
            { value: "all", label: `All ${rows.length}` },
            { value: "differing", label: `Differing ${differing.length}` },
          ]}
          onchange={(chosen) => (filter = chosen)}
        />
      </div>
      {#if shared.value?.length}
        <p class="small toned wrap" data-tone="warning">
          Git shares the file in {shared.value.map(tidyPath).join(", ")}, and so any override. {OVERRIDE_CAUTION}
        </p>
      {/if}
      <Grid rows={showAll ? matching : matching.slice(0, AT_FIRST)} {columns} {oncopy} />
      {#if rows.length === 0}
        <p class="muted">No servers are configured in any of them.</p>
      {:else if matching.length === 0}
        <p class="muted">{query.trim() ? "No server matches." : "Every workspace follows your settings."}</p>
      {:else if matching.length > AT_FIRST && !showAll}
        <div><Button small onclick={() => (showAll = true)}>Show all {matching.length}</Button></div>
      {/if}
    </Section>
    <Section
      title="Trust decisions"
      text="These are saved in Pi's trust.json, and cover the folders inside each one too."
    >
      {#each grid.value.decisions ?? [] as { folder, trusted } (folder)}
        <div class="row">
          <code class="grow clip">{tidyPath(folder)}</code>
          <Badge tone={trusted ? "ok" : "neutral"}>{trusted ? "trusted" : "not trusted"}</Badge>
          <Button
            small
            aria-label="{trusted ? "Revoke" : "Forget"} {tidyPath(folder)}"
            onclick={() => change(Workspaces.Decide(folder, view.TrustAnswer.Forget))}
          >
            {trusted ? "Revoke" : "Forget"}
          </Button>
        </div>
      {:else}
        <p class="muted">None is saved yet.</p>
      {/each}
    </Section>
  </Scroll>
{/if}
{#if asking}
  <SecretsDialog {...asking} onclose={() => (asking = undefined)} />
{/if}

<style>
  div.filters {
    justify-content: space-between;
    padding: var(--s2);
  }
</style>
