<script lang="ts">
  import Plus from "@lucide/svelte/icons/plus";
  import { tick } from "svelte";
  import { view } from "@/backend";
  import Button from "@/ui/Button.svelte";
  import { figure } from "@/ui/format";
  import FormField from "./FormField.svelte";
  import { inputAt, OMITTED, replaced, type Sheet } from "./fields";

  /** An object's members, or a list's items. */
  interface Props {
    sheet: Sheet;
    input: view.Input;
    value: view.Value;
    at: string;
    path: string;
    onchange: (value: view.Value) => void;
  }

  const { sheet, input, value, at, path, onchange }: Props = $props();
  const PAGE = 50;
  let most = $state(PAGE);
  let root = $state<HTMLElement>();
  const isList = $derived(input.kind === view.InputKind.List);
  const members = $derived(input.members ?? []);
  const items = $derived(value.items ?? []);
  const unshown = $derived(Math.max(members.length - most, 0) + Math.max(items.length - most, 0));

  function inputOf(index: number): view.Input {
    return inputAt(sheet, input.leading?.[index] ?? input.rest);
  }

  function pathTo(name: string): string {
    return path ? `${path}.${name}` : name;
  }

  function setItem(index: number, item: view.Value): void {
    onchange({ ...value, items: replaced(items, index, item) });
  }

  async function add(): Promise<void> {
    const index = items.length;
    most = Math.max(most, index + 1);
    onchange({ ...value, mode: view.ValueMode.Given, items: [...items, inputOf(index).blank] });
    await tick();
    root?.querySelector<HTMLElement>(`[data-at="${at}[${index}]"] :is(input, textarea, select)`)?.focus();
  }

  async function remove(index: number): Promise<void> {
    onchange({ ...value, items: items.toSpliced(index, 1) });
    await tick();
    root?.querySelector<HTMLElement>(":scope > .add button")?.focus();
  }
</script>

<div class={["children", { isList }]} bind:this={root}>
  {#each members.slice(0, most) as member, index}
    <FormField
      {sheet}
      input={inputAt(sheet, member.input)}
      value={value.members?.[index] ?? OMITTED}
      at="{at}.{index}"
      path={pathTo(member.label)}
      label={member.label}
      required={member.required}
      onchange={(changed) => onchange({ ...value, members: replaced(value.members, index, changed) })}
    />
  {/each}
  {#each items.slice(0, most) as item, index}
    <FormField
      {sheet}
      input={inputOf(index)}
      value={item}
      at="{at}[{index}]"
      path={isList ? `${path}[${index}]` : pathTo(item.key || "(no name)")}
      label={String(index)}
      note={isList || input.open ? undefined : "The schema does not name this field."}
      onchange={(changed) => setItem(index, { ...changed, key: item.key })}
      onrename={isList ? undefined : (key) => setItem(index, { ...item, key })}
      onremove={() => remove(index)}
    />
  {/each}
  {#if unshown > 0}
    <div><Button small onclick={() => (most += PAGE)}>Show more of the other {figure(unshown)}</Button></div>
  {/if}
  {#if isList || input.open}
    {const action = $derived(isList ? "Add an item" : "Add a field")}
    <div class="add">
      <Button small kind="quiet" icon={Plus} aria-label="{action} to {path || "the arguments"}" onclick={add}>
        {action}
      </Button>
    </div>
  {/if}
</div>

<style>
  .children {
    display: flex;
    flex-direction: column;
    gap: var(--s2);
  }
  .isList {
    gap: var(--s1);
  }
  .add {
    display: flex;
    margin-left: calc(-1 * var(--s2));
  }
</style>
