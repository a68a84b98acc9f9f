<script lang="ts">
  import type { Attachment } from "svelte/attachments";
  import { openEditor, showText } from "./editor";

  interface Props {
    label: string;
    text: string;
    /** It takes up the rest of its panel and scrolls, where otherwise it is as high as its text. */
    fills?: boolean;
    isInvalid?: boolean;
    onchange?: (text: string) => void;
  }

  const { label, text, fills = false, isInvalid = false, onchange }: Props = $props();

  const edit: Attachment<HTMLElement> = (parent) => {
    const editor = openEditor(parent, label, onchange);
    $effect(() => showText(editor, text));
    $effect(() => editor.contentDOM.setAttribute("aria-invalid", String(isInvalid)));
    return () => editor.destroy();
  };
</script>

<div class={{ fills }} {@attach edit}></div>

<style>
  div {
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--hover);
  }
  .fills {
    flex: 1 1 0;
    min-height: 0;
    margin: 2px var(--s2) var(--s2);
    overflow: hidden;
  }
  div:focus-within {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
  div :global(.cm-content:focus-visible) {
    outline: none;
  }
</style>
