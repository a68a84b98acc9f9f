import { view } from "@/backend";
import type { MenuItem } from "@/ui/menu.svelte";

export const OMITTED: view.Value = { mode: view.ValueMode.None };

const ANYTHING: view.Input = { kind: view.InputKind.Json, type: "any", rest: 0, blank: OMITTED };

/** What every field of one form shares. */
export interface Sheet {
  inputs: view.Input[];
  /** By the way to their field, as view.Fault gives it. */
  faults: Map<string, string>;
  submitted: boolean;
}

export function inputAt(sheet: Sheet, index: number): view.Input {
  return sheet.inputs[index] ?? ANYTHING;
}

/** Returns the input that a value is typed into: for a union, that of its chosen shape. */
export function shapeOf(sheet: Sheet, input: view.Input, value: view.Value): view.Input {
  const shape = input.shapes?.[value.shape ?? 0];
  return shape ? inputAt(sheet, shape.input) : input;
}

export function holdsFields({ kind }: view.Input): boolean {
  return kind === view.InputKind.Object || kind === view.InputKind.List;
}

/** Returns a copy of some values with one replaced. Any gap before it is left out. */
export function replaced(values: view.Value[] = [], at: number, value: view.Value): view.Value[] {
  const length = Math.max(values.length, at + 1);
  return Array.from({ length }, (_, index) => (index === at ? value : (values[index] ?? OMITTED)));
}

/** Says what a field without text will send. */
export function placeholderOf(input: view.Input, shape: view.Input, { mode }: view.Value): string {
  if (mode === view.ValueMode.Null) return "null";
  if (mode === view.ValueMode.Given && shape.kind === view.InputKind.Text) return '"" (empty text)';
  if (mode === view.ValueMode.None && input.default && input.default !== "null") return `Default: ${input.default}`;
  return shape.kind === view.InputKind.Json ? "JSON" : "";
}

const EMPTIES: Partial<Record<view.InputKind, string>> = {
  [view.InputKind.Text]: 'Send empty text: ""',
  [view.InputKind.List]: "Send an empty list: []",
  [view.InputKind.Choices]: "Send an empty list: []",
  [view.InputKind.Object]: "Send an empty object: {}",
};

/** The ways in which a field can hold nothing, which a server may well tell apart. */
export function emptiesOf(shape: view.Input, mayBeLeftOut: boolean, set: (value: view.Value) => void): MenuItem[] {
  const choices = [
    { label: mayBeLeftOut ? "Leave it out" : undefined, mode: view.ValueMode.None },
    { label: EMPTIES[shape.kind], mode: view.ValueMode.Given },
    { label: "Send null", mode: view.ValueMode.Null },
  ];
  return choices.flatMap(({ label, mode }) => (label ? [{ label, run: () => set({ mode }) }] : []));
}
