<script lang="ts">
  import Copy from "@lucide/svelte/icons/copy";
  import WrapText from "@lucide/svelte/icons/text-wrap";
  import { SvelteSet } from "svelte/reactivity";
  import { copyText, logring, Runner, type view } from "@/backend";
  import { toasts } from "@/state/toasts.svelte";
  import { wrapping } from "@/state/wrapping.svelte";
  import IconButton from "@/ui/IconButton.svelte";
  import LogList from "@/ui/LogList.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import Message from "./Message.svelte";
  import Panel from "./Panel.svelte";
  import Split from "./Split.svelte";
  import { Tail } from "./tail.svelte";

  /** What the server printed and what crossed the wire: during one request, or without one all along. */
  const { card, traced }: { card: view.Card; traced: number | undefined } = $props();
  const MARKS: Partial<Record<logring.Kind, string>> = { stdout: "stdout", log: "log", note: "Patchbay" };
  const id = $derived(card.id);
  let span = $state<"call" | "all">("call");
  const wraps = $derived(wrapping.now.output);
  const request = $derived(span === "call" ? traced : undefined);
  const opened = new SvelteSet<number>();
  const tail = new Tail(() => {
    const [cardId, outcomeId] = [id, request];
    return (after) => (outcomeId === undefined ? Runner.Log(cardId, after) : Runner.Trace(outcomeId, after));
  });
  const silence = $derived.by(() => {
    if (card.http) return "A server that is reached by URL has no stderr here. Its log messages would appear.";
    return request === undefined ? "It has printed nothing." : "It printed nothing during this request.";
  });

  async function copy(lines: string[]): Promise<void> {
    if (await copyText(lines.join("\n"))) toasts.current = { text: "Copied." };
  }
</script>

<div class="trace">
  <Split name="traffic" label="Resize the output and the traffic" size={50} least={[180, 230]}>
    {#snippet first()}
      <Panel title="Output">
        {#snippet tools()}
          <span class="grow clip muted">{tail.hasGap ? "earlier lines were dropped" : "stderr and logs"}</span>
          <IconButton
            small
            icon={WrapText}
            label="Wrap lines"
            pressed={wraps}
            onclick={() => wrapping.toggle("output")}
          />
          <IconButton
            small
            icon={Copy}
            label="Copy the output"
            disabled={tail.output.length === 0}
            onclick={() => copy(tail.output.map(({ text }) => text))}
          />
        {/snippet}
        {#if tail.output.length > 0}
          <LogList label="Output lines" lines={tail.output} {wraps}>
            {#snippet row(line)}
              <div class="line mono">
                <span class="when muted">{line.when}</span>
                {#if MARKS[line.kind]}
                  <span class={["mark", { stray: line.kind === logring.Kind.Stdout }]}>{MARKS[line.kind]}</span>
                {/if}
                <span class="wrap">{line.text}</span>
              </div>
            {/snippet}
          </LogList>
        {:else}
          <p class="muted small">{silence}</p>
        {/if}
      </Panel>
    {/snippet}
    {#snippet second()}
      <Panel title="Traffic">
        {#snippet tools()}
          <span class="grow"></span>
          <Segmented
            label="Output and traffic of"
            value={request === undefined ? "all" : "call"}
            options={[
              { value: "call", label: "This request", disabled: traced === undefined },
              { value: "all", label: "All" },
            ]}
            onchange={(chosen) => (span = chosen)}
          />
        {/snippet}
        {#if tail.traffic.length > 0}
          <LogList label="Messages" lines={tail.traffic} wraps>
            {#snippet row(line)}
              <Message
                {line}
                isOpen={opened.has(line.seq)}
                ontoggle={() => opened.delete(line.seq) || opened.add(line.seq)}
              />
            {/snippet}
          </LogList>
        {:else}
          <p class="muted small">Nothing was sent.</p>
        {/if}
      </Panel>
    {/snippet}
  </Split>
</div>

<style>
  .trace {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    background: var(--hover);
  }
  p {
    padding: 0 var(--s3);
  }
  .line {
    display: flex;
    gap: var(--s2);
    padding: 1px var(--s3);
    white-space: var(--line-wrap);
  }
  .when {
    flex: none;
    min-width: 8ch;
  }
  .mark {
    flex: none;
    color: var(--accent);
  }
  .stray {
    color: var(--warning);
  }
  @container (width < 300px) {
    .when {
      display: none;
    }
    .trace :global([role="log"]) {
      --line-margin: 11ch;
    }
  }
</style>
