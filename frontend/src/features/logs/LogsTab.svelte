<script lang="ts">
  import ScrollText from "@lucide/svelte/icons/scroll-text";
  import { tick, untrack } from "svelte";
  import { VList, type VListHandle } from "virtua/svelte";
  import { Servers, type view } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import Empty from "@/ui/Empty.svelte";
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
  let query = $state("");
  let list = $state<VListHandle>();
  const fromPi = new Query(() => (source === "pi" ? Servers.PiLog(id) : undefined));
  const shown = $derived.by(() => {
    const needle = query.toLowerCase();
    const listed = source === "pi" ? (fromPi.value ?? []) : lines.filter((line) => KINDS[source]?.includes(line.kind));
    return listed.filter((line) => line.text.toLowerCase().includes(needle));
  });

  async function fetchNewer(): Promise<void> {
    const newer = await Servers.Log(id, lines.at(-1)?.seq ?? 0).catch(() => []);
    if (newer.length === 0) return;
    const atEnd = !list || list.getScrollOffset() + list.getViewportSize() >= list.getScrollSize() - 30;
    lines = [...lines, ...newer].slice(-MAX_LINES);
    await tick();
    if (atEnd) list?.scrollToIndex(shown.length - 1, { align: "end" });
  }

  // Each source opens at its newest line.
  $effect(() => {
    void [source, fromPi.value];
    const shownNow = list;
    untrack(() => shownNow?.scrollToIndex(shown.length - 1, { align: "end" }));
  });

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
</div>
{#if shown.length > 0}
  <VList bind:this={list} data={shown} getKey={(line) => line.seq} tabindex={0} role="log" aria-label="Log lines">
    {#snippet children(line)}
      <Line {line} />
    {/snippet}
  </VList>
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
