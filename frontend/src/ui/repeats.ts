import { isTextField } from "./keys";

const MOVING_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "PageUp", "PageDown", "Tab"];

/** A held key may go on moving the focus or editing text. Anything else that it did would be done again and again. */
function mayRepeat({ key, target }: KeyboardEvent): boolean {
  if (key === "Escape") return false;
  if (key === "Enter") return target instanceof HTMLTextAreaElement;
  const arrowsChoose = target instanceof HTMLInputElement && target.type === "radio";
  return isTextField(target) || (MOVING_KEYS.includes(key) && !arrowsChoose);
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Makes a held key or a double click act once, everywhere. After the first action the next row has moved under the
 * pointer or taken the focus, so a second action would hit something that the user never aimed at.
 */
export function ignoreRepeats(root: Window): void {
  root.addEventListener("keydown", (event) => event.repeat && !mayRepeat(event) && swallow(event), { capture: true });
  root.addEventListener("click", (event) => event.detail > 1 && swallow(event), { capture: true });
}
