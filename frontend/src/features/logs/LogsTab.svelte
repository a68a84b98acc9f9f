<script lang="ts">
  import ScrollText from "@lucide/svelte/icons/scroll-text";
  import WrapText from "@lucide/svelte/icons/text-wrap";
  import { Servers, type view } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { wrapping } from "@/state/wrapping.svelte";
  import Empty from "@/ui/Empty.svelte";
  import IconButton from "@/ui/IconButton.svelte";
  import LogList from "@/ui/LogList.svelte";
  import Search from "@/ui/Search.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import Line from "./Line.svelte";

  const props: { id: string } = $props();
  const id = $derived(props.id); // changes only when the ID does, not with every update of the card
  const POLL_MS = 400;
  const MAX_LINES = 20_000;
  const KINDS: Record<string, string[]> = {
    output: ["stderr", "stdout", "log", "note"],
    protocol: ["sent", "received"],
  };

  let lines = $state.raw<view.LogLine[]>([]);
  let source = $state("output");
  const wraps = $derived(wrapping.now.log);
  let query = $state("");
  const fromPi = new Query(() => (source === "pi" ? Servers.PiLog(id) : undefined));
  const shown = $derived.by(() => {
    const needle = query.toLowerCase();
    const listed = source === "pi" ? (fromPi.value ?? []) : lines.filter((line) => KINDS[source]?.includes(line.kind));
    return listed.filter((line) => line.text.toLowerCase().includes(needle));
  });

  async function fetchNewer(): Promise<void> {
    const newer = await Servers.Log(id, lines.at(-1)?.seq ?? 0).catch(() => []);
    if (newer.length > 0) lines = [...lines, ...newer].slice(-MAX_LINES);
  }

  $effect(() => {
    let open = true;
    const poll = async (): Promise<void> => {
      if (open) await fetchNewer().then(() => setTimeout(poll, POLL_MS));
    };
    queueMicrotask(poll);
    return () => (open = false);
  });
</script>

<div class="bar row">
  <Search label="Search the log" bind:value={query} />
  <Segmented
    label="Log source"
    value={source}
    options={[
      { value: "output", label: "Output" },
      { value: "protocol", label: "Protocol" },
      { value: "pi", label: "Pi's log" },
    ]}
    onchange={(value) => (source = value)}
  />
  <IconButton icon={WrapText} label="Wrap lines" pressed={wraps} onclick={() => wrapping.toggle("log")} />
</div>
{#if shown.length > 0}
  <LogList label="Log lines" lines={shown} {wraps}>
    {#snippet row(line)}
      <Line {line} {wraps} />
    {/snippet}
  </LogList>
{:else}
  <Empty
    icon={ScrollText}
    title={query ? "No line matches" : "Nothing logged"}
    text={query
      ? undefined
      : `${source === "pi" ? "Pi's log of this server" : "What the server sends"} appears here, with secrets masked.`}
  />
{/if}

<style>
  .bar {
    padding: var(--s2) var(--s4);
  }
</style>
