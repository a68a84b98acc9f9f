<script lang="ts">
  import type { view } from "@/backend";

  const { faults, most }: { faults: view.Fault[]; most: number } = $props();
</script>

<ul>
  {#each faults.slice(0, most) as fault}
    <li>
      {#if fault.field}
        <code>{fault.field}</code>:
      {/if}
      {fault.text}
    </li>
  {/each}
  {#if faults.length > most}
    <li>And {faults.length - most} more.</li>
  {/if}
</ul>
