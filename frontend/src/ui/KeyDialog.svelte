<script lang="ts">
  import type { ComponentProps } from "svelte";
  import Button from "./Button.svelte";
  import Dialog from "./Dialog.svelte";
  import Field from "./Field.svelte";
  import ProblemBox from "./ProblemBox.svelte";

  /** Asks for the value of a key in the keychain. The old value is never shown. */
  interface Props {
    name: string;
    isMissing: boolean;
    /** The servers that will get the new value. */
    users: string[];
    problem: ComponentProps<typeof ProblemBox>["problem"];
    onsubmit: (value: string) => void;
    onclose: () => void;
  }

  const { name, isMissing, users, problem, onsubmit, onclose }: Props = $props();
  let value = $state("");
  const hint = $derived(users.length > 0 ? `It is read by ${users.join(", ")}. No file changes.` : undefined);

  /** Pasted text of several lines, such as a private key. The field drops line ends, so it holds a stand-in. */
  let pasted: string | undefined;

  function keepLines(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text").trim() ?? "";
    if (!text.includes("\n")) return;
    event.preventDefault();
    pasted = text;
    value = "several lines";
  }

  function dropPasted(): void {
    if (pasted !== undefined) value = "";
    pasted = undefined;
  }
</script>

<Dialog title="{isMissing ? "Enter" : "Replace"} {name}" {onclose} onsubmit={() => onsubmit(pasted ?? value)}>
  <div onpaste={keepLines} oninput={dropPasted}>
    <Field label="New value" bind:value secret mono autofocus {hint} />
  </div>
  <ProblemBox {problem} />
  {#snippet footer()}
    <Button onclick={onclose}>Cancel</Button>
    <Button kind="primary" type="submit" disabled={value.trim() === ""}>Store it</Button>
  {/snippet}
</Dialog>
