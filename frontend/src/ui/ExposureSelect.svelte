<script lang="ts">
  import ChevronDown from "@lucide/svelte/icons/chevron-down";
  import type { pi } from "@/backend";
  import { EXPOSURES, exposureItems, exposureOf, SERVER_EXPOSURES } from "./exposure";
  import { type MenuItem, menu, openMenu } from "./menu.svelte";

  interface Props {
    /** What the exposure belongs to. */
    subject: string;
    isServer?: boolean;
    value: pi.Exposure;
    disabled?: boolean;
    more?: MenuItem[];
    /** Fetches a note for each choice, once the menu is open. */
    notes?: () => Promise<Record<string, string>>;
    /** Says what a choice changes. */
    caption?: () => string;
    onchange: (exposure: pi.Exposure) => void;
  }

  const { subject, isServer = false, value, disabled = false, more = [], notes, caption, onchange }: Props = $props();

  async function open(event: Event): Promise<void> {
    const items = (noted = {}): MenuItem[] => [
      ...exposureItems(value, onchange, noted, isServer ? SERVER_EXPOSURES : EXPOSURES),
      ...more,
    ];
    await openMenu(event, items(), caption?.());
    const opened = menu.open;
    const noted = await notes?.();
    if (opened && noted) opened.items = items(noted);
  }
</script>

<button
  type="button"
  class="row small"
  data-exposure={value}
  aria-haspopup="menu"
  aria-label="Exposure of {subject}: {exposureOf(value).label}"
  {disabled}
  onclick={open}
>
  <span class="grow">{exposureOf(value).label}</span>
  <ChevronDown size={13} />
</button>

<style>
  button {
    flex: none;
    gap: 2px;
    width: 96px;
    height: 26px;
    padding: 0 5px 0 var(--s2);
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    color: var(--muted);
    font-weight: 500;
  }
  /* The default is quiet, so that the exceptions stand out. */
  [data-exposure="codemode"] {
    border-color: transparent;
    background: none;
    font-weight: 400;
  }
  button:enabled:hover {
    border-color: var(--line-strong);
    color: var(--text);
  }
  button:disabled {
    opacity: 0.5;
  }
  [data-exposure="deferred"],
  [data-exposure="hidden"] {
    color: var(--text);
  }
  [data-exposure="direct"] {
    color: var(--accent);
  }
</style>
