<script lang="ts">
  import { Preferences, Usage } from "@/backend";
  import { Action, Query } from "@/state/async.svelte";
  import { feed, tidyPath } from "@/state/feed.svelte";
  import { attempt, change } from "@/state/toasts.svelte";
  import Button from "@/ui/Button.svelte";
  import Facts from "@/ui/Facts.svelte";
  import ProblemBox from "@/ui/ProblemBox.svelte";
  import Scroll from "@/ui/Scroll.svelte";
  import Section from "@/ui/Section.svelte";
  import Segmented from "@/ui/Segmented.svelte";
  import Switch from "@/ui/Switch.svelte";
  import PiSetting from "./PiSetting.svelte";
  import Setting from "./Setting.svelte";
  import StoredKeys from "./StoredKeys.svelte";

  const loaded = new Query(() => feed.after(Preferences.Get()));
  const preferences = $derived(loaded.value);
  const piVersion = $derived(preferences?.piVersion);
  const asking = new Action();

  const piSettings = $derived([
    {
      key: "light-mode",
      kind: "switch",
      label: "Light Mode (MCP off)",
      text:
        "Switches off Pi's MCP, codemode and tool-search extensions, so the model reaches no MCP tool. " +
        "It has nothing to do with the theme.",
    },
    {
      key: "auto-enable-codemode",
      kind: "switch",
      label: "Auto-enable Codemode",
      text: "Gives the model the codemode tool whenever a server has codemode exposure.",
    },
    {
      key: "codemode-by-default",
      kind: "switch",
      label: "Enable Codemode by default",
      text: "Gives the model the codemode tool in every session, with or without MCP servers.",
    },
    {
      key: "codemode-mode",
      kind: "mode",
      label: "Codemode mode",
      text:
        "On keeps tools such as read and bash declared beside codemode. " +
        "Only moves them behind it, and does nothing while codemode is inactive.",
    },
    {
      key: "inline-budget",
      kind: "number",
      label: "Inline tool budget",
      text:
        "Tokens that codemode may spend on spelling out tools in advance; " +
        "0 lists only namespaces, as it always does for codemode servers. " +
        `The default is ${piVersion ? `that of Pi ${piVersion}` : "Pi 1.4's, since no Pi was found"}.`,
    },
  ] as const);
</script>

<ProblemBox problem={loaded.problem} />
{#if preferences}
  <Scroll page label="Preferences">
    <Section title="MCP & Codemode" text="These are Pi's own global settings. Changes apply to new Pi sessions.">
      {#each piSettings as setting (setting.key)}
        {const preference = $derived(preferences.pi[setting.key])}
        {#if preference}
          <PiSetting {...setting} {preference} />
        {/if}
      {/each}
    </Section>
    <Section title="Patchbay">
      <Setting label="Theme" text="Light, dark, or whichever the system uses.">
        <Segmented
          label="Theme"
          value={feed.snapshot.theme}
          options={[
            { value: "", label: "System" },
            { value: "light", label: "Light" },
            { value: "dark", label: "Dark" },
          ]}
          onchange={(theme) => attempt(Preferences.SetTheme(theme))}
        />
      </Setting>
      <Setting
        label="Show servers from extensions"
        text="Starts Pi for a moment, offline and outside the workspace, to ask. That loads your extensions."
      >
        <Switch
          label="Show servers from extensions"
          checked={preferences.askExtensions}
          onchange={(ask) => attempt(Preferences.SetAskExtensions(ask))}
        />
      </Setting>
      <Setting
        label="Keep servers running"
        text="Otherwise this window's copies rest after 10 minutes without the focus, and wake when you return."
      >
        <Switch
          label="Keep servers running"
          checked={preferences.keepRunning}
          onchange={(keep) => attempt(Preferences.SetKeepRunning(keep))}
        />
      </Setting>
      {#if preferences.canAskProject}
        <Setting label="This project's extensions" text="They are loaded only when you ask, and inside the workspace.">
          <Button disabled={asking.busy} onclick={() => asking.run(() => change(Preferences.AskProjectExtensions()))}
            >{asking.busy ? "Asking…" : "Ask for their servers"}</Button
          >
        </Setting>
      {/if}
      <Setting
        label="Read Pi's sessions"
        text="For Usage, which keeps only counts, times and names. Turning it off deletes those."
      >
        <Switch
          label="Read Pi's sessions"
          checked={preferences.readSessions}
          onchange={(on) => attempt(Usage.SetEnabled(on))}
        />
      </Setting>
      <Setting label="Registry URL" text="Where the catalog finds the MCP Registry. Empty it for the official one.">
        <input
          class="mono"
          aria-label="Registry URL"
          value={preferences.registryUrl}
          onchange={(event) => attempt(Preferences.SetRegistryURL(event.currentTarget.value))}
        >
      </Setting>
    </Section>
    <StoredKeys />
    <Section title="In use">
      <Facts
        facts={{
          "Agent folder": tidyPath(preferences.agentDir),
          Pi: preferences.piPath
            ? `${preferences.piVersion || "Unknown version"}, at ${tidyPath(preferences.piPath)}`
            : "Not found on PATH. Patchbay works without it.",
        }}
      />
    </Section>
  </Scroll>
{/if}
