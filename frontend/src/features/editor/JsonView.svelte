<script lang="ts">
  import Field from "@/ui/Field.svelte";
  import { ADVANCED, BASIC } from "./fields";
  import type { EditorSession } from "./session.svelte";

  const { session }: { session: EditorSession } = $props();

  // A fault can be in text that only the form holds, such as a line that does not parse, so its field is named.
  const fault = $derived.by(() => {
    const [key, text] = Object.entries(session.faults).find(([key]) => key !== "name" && key !== "scope") ?? [];
    const label = [...BASIC, ...ADVANCED].find((spec) => spec.key === key)?.label;
    return label ? `${label}, in the form: ${text}` : text;
  });

  $effect(() => () => session.leaveJson());
</script>

<Field
  label="Entry as JSON"
  lines={14}
  mono
  bind:value={session.json}
  fault={session.blocker || fault}
  hint="This is what goes under its name in mcpServers."
/>
