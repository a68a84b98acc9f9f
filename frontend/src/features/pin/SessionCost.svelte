<script lang="ts">
  import Pin from "@lucide/svelte/icons/pin";
  import { Costs } from "@/backend";
  import { Query } from "@/state/async.svelte";
  import { mebibytes, seconds } from "@/state/costs.svelte";
  import { feed } from "@/state/feed.svelte";
  import { pin, workOn } from "@/state/pins.svelte";
  import Button from "@/ui/Button.svelte";
  import { counted, figure } from "@/ui/format";
  import Section from "@/ui/Section.svelte";

  const measured = new Query(() => feed.after(Costs.Session()));
  const cost = $derived(measured.value);
  const pinnable = $derived(cost?.pinnable ?? []);
</script>

{#if cost?.servers}
  <Section
    title="Starting a session"
    text="Every Pi session starts its own copy of each server. These figures are from this window's copies."
  >
    <dl>
      <div>
        <dt>Start time</dt>
        <dd><strong>{seconds(cost.startMs)}</strong></dd>
        <dd class="muted small clip">the slowest of {counted(cost.servers, "server")}: <code>{cost.slowest}</code></dd>
      </div>
      <div>
        <dt>Memory</dt>
        <dd><strong>{cost.memory ? mebibytes(cost.memory) : "None"}</strong></dd>
        <dd class="muted small">in {cost.processes === 1 ? "1 process" : `${figure(cost.processes)} processes`}</dd>
      </div>
    </dl>
    {#if pinnable.length > 0}
      <div class="row">
        <p class="grow">
          {counted(pinnable.length, "server")}
          {pinnable.length === 1 ? "goes" : "go"} through npx at every start. A pinned server is started directly.
        </p>
        <Button icon={Pin} disabled={pinnable.some((id) => workOn(id))} onclick={() => pin(pinnable)}>
          {pinnable.length === 1 ? "Pin it" : `Pin all ${pinnable.length}`}
        </Button>
      </div>
    {/if}
    {#if cost.unknown}
      <p class="muted small wrap">Not measured until they connect: {cost.unknown.join(", ")}.</p>
    {/if}
  </Section>
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--s4);
  }
  strong {
    font-size: 20px;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
  }
</style>
