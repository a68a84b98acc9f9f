<script lang="ts">
  import { Preferences, pi, type view } from "@/backend";
  import { announce, attempt } from "@/state/toasts.svelte";
  import Badge from "@/ui/Badge.svelte";
  import Button from "@/ui/Button.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import Switch from "@/ui/Switch.svelte";
  import Setting from "./Setting.svelte";

  interface Props {
    key: string;
    label: string;
    text: string;
    kind: "switch" | "mode" | "number";
    preference: view.Preference;
  }

  const { key, label, text, kind, preference }: Props = $props();
  const SOURCES: Partial<Record<pi.Source, string>> = { global: "Global", project: "Project" };
  const inWords = (value: string): string => ({ true: "on", false: "off" })[value] ?? value;
  const warning = $derived(
    preference.source === pi.Source.Project
      ? `The project wins: here it is ${inWords(preference.value)}. The control sets your global value.`
      : undefined,
  );

  async function set(value: string): Promise<void> {
    const done = await attempt(Preferences.Set(key, value));
    const text = value === "default" ? `Reset “${label}”.` : `“${label}” is now ${inWords(value)}.`;
    if (done) announce({ ...done, message: text });
  }
</script>

<Setting {label} {text} {warning}>
  {#snippet tag()}
    {#if SOURCES[preference.source]}
      <Badge tone="accent">{SOURCES[preference.source]}</Badge>
    {/if}
    {#if preference.setGlobally}
      <Button small kind="quiet" aria-label="Reset {label}" onclick={() => set("default")}>Reset</Button>
    {/if}
  {/snippet}
  {#if kind === "switch"}
    <Switch {label} checked={preference.globalValue === "true"} onchange={(on) => set(String(on))} />
  {:else if kind === "mode"}
    <Segmented
      {label}
      value={preference.globalValue}
      options={[
        { value: "on", label: "On" },
        { value: "only", label: "Only" },
      ]}
      onchange={set}
    />
  {:else}
    <input
      inputmode="numeric"
      aria-label={label}
      value={preference.globalValue}
      onchange={({ currentTarget }) => {
        void set(currentTarget.value.trim());
        currentTarget.value = preference.globalValue; // until the file says otherwise
      }}
    >
  {/if}
</Setting>
