/** The parts of a keyboard event that say which key it is. */
export type KeyPress = Pick<KeyboardEvent, "key" | "code" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey">;

/**
 * Names a key press as shortcuts are written, such as "/", "Delete" or "Mod+Shift+Z". Mod is Ctrl, or ⌘ on a Mac.
 * A letter is the same with Caps Lock on, and in another alphabet it is the Latin one on the same key. Shift is named
 * only with letters, since keyboards differ in which signs need it.
 */
export function shortcutOf(press: KeyPress): string {
  const letter = letterOf(press);
  const parts = [
    (press.ctrlKey || press.metaKey) && "Mod",
    press.altKey && "Alt",
    letter && press.shiftKey && "Shift",
    letter ?? press.key,
  ];
  return parts.filter(Boolean).join("+");
}

function letterOf({ key, code }: KeyPress): string | undefined {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  const isOtherAlphabet = /^\p{Letter}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return isOtherAlphabet ? code.match(/^Key([A-Z])$/)?.[1] : undefined;
}

export function isTextField(target: EventTarget | null): boolean {
  const fields = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable=true]";
  return target instanceof Element && target.matches(fields);
}
