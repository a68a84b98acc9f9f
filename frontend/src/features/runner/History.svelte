<script lang="ts">
  import Play from "@lucide/svelte/icons/play";
  import type { view } from "@/backend";
  import Disclosure from "@/ui/Disclosure.svelte";
  import { figure } from "@/ui/format";
  import IconButton from "@/ui/IconButton.svelte";
  import type { Bench } from "./bench.svelte";
  import { verdictOn } from "./verdict";

  const { bench, onrepeat }: { bench: Bench; onrepeat: (past: view.Outcome) => void } = $props();
  const outcomes = $derived(bench.history.value ?? []);

  function summaryOf(past: view.Outcome): string {
    return `${past.time} ${past.subject} ${past.arguments.slice(0, 400).replace(/\s+/g, " ")}`;
  }
</script>

{#if outcomes.length > 0}
  <section class="small" aria-label="History">
    <Disclosure label="History" open>
      <ol>
        {#each outcomes as past (past.id)}
          {const verdict = $derived(verdictOn(past))}
          <li class={["row", { shown: past.id === bench.outcome?.id }]}>
            <button
              type="button"
              class="recall row grow"
              data-tip={summaryOf(past)}
              aria-current={past.id === bench.outcome?.id}
              onclick={() => bench.recall(past)}
            >
              <span class={["grow clip", { mono: past.tool }]}>{past.subject}</span>
              <span class="verdict toned" data-tone={verdict.tone === "ok" ? "neutral" : verdict.tone}>
                {verdict.tone === "ok" ? `${figure(past.milliseconds)} ms` : verdict.label}
              </span>
            </button>
            {#if bench.memory.sent.has(past.id)}
              <IconButton
                small
                icon={Play}
                label="Repeat {past.subject}"
                disabled={Boolean(bench.waitingFor)}
                onclick={() => onrepeat(past)}
              />
            {/if}
          </li>
        {/each}
      </ol>
    </Disclosure>
  </section>
{/if}

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    max-height: 32%;
    padding: var(--s1) 0 var(--s1) var(--s2);
    border-top: 1px solid var(--line);
  }
  ol {
    padding-right: var(--s1);
    overflow: auto;
  }
  li {
    display: grid;
    grid-template-columns: 1fr 26px;
    gap: 0;
    border-radius: var(--radius);
  }
  li:hover,
  .shown {
    background: var(--sunken);
  }
  .recall {
    height: 26px;
    padding-left: var(--s2);
    border-radius: var(--radius);
    outline-offset: -2px;
  }
  .verdict {
    flex: none;
    font-variant-numeric: tabular-nums;
  }
</style>
