const FRAMES_TO_WAIT = 30;

/** Focuses an element that may take some frames to appear, unless a dialog opens first. */
export function focusSoon(selector: string, framesLeft = FRAMES_TO_WAIT): void {
  requestAnimationFrame(() => {
    if (document.querySelector("dialog[open]")) return;
    const element = document.querySelector<HTMLElement>(selector);
    element?.focus();
    if (document.activeElement !== element && framesLeft > 0) focusSoon(selector, framesLeft - 1);
  });
}

export const cardButton = (id: string): string => `[data-card="${CSS.escape(id)}"] button`;

/** The focused control and the elements around it, innermost first, and for a card its place among those shown. */
interface Place {
  path: HTMLElement[];
  card?: { id: string; index: number };
}

/** Whether a key has been pressed since the last click. See markKeyUse. */
export const isUsingKeys = (): boolean => document.body.hasAttribute("data-using-keys");

const cards = (): Element[] => [...document.querySelectorAll("[data-card]")];

/**
 * Returns where the focus goes back to: the same control if it is usable, else its card, else the card that is now in
 * that place, else the nearest element around it that is still there. Another card takes it only while the focus is
 * drawn, since Delete would else remove a server that nothing points to.
 */
function successorOf({ path, card }: Place): HTMLElement | undefined {
  const [control, ...around] = path;
  if (control?.isConnected && !control.matches(":disabled")) return control;
  const container = around.find((element) => element.isConnected);
  if (!card) return container;
  const sameCard = document.querySelector<HTMLElement>(cardButton(card.id));
  const neighbour = isUsingKeys() ? (cards()[card.index] ?? cards().at(-1)) : undefined;
  return sameCard ?? neighbour?.querySelector("button") ?? container;
}

function placeOf(event: FocusEvent): Place {
  const path = event.composedPath().filter((target) => target instanceof HTMLElement);
  const card = path.find((element) => element.dataset.card);
  return { path, card: card && { id: card.dataset.card ?? "", index: cards().indexOf(card) } };
}

/** Keeps the keyboard's place when the focused control is removed, disabled or moved. */
export function keepFocus(root: HTMLElement): void {
  let last: Place | undefined;
  root.addEventListener("focusin", (event) => {
    if (event.target instanceof Element && event.target.closest("main")) last = placeOf(event);
  });
  // Someone who scrolls or clicks has left that place, and must not be pulled back to it.
  root.addEventListener("wheel", () => (last = undefined), { passive: true });
  root.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element && target.closest("main, nav")) last = undefined;
  });

  function isLost(): boolean {
    return document.activeElement === root || Boolean(document.activeElement?.matches(":disabled"));
  }

  function restore(): void {
    if (!isLost()) return;
    const topDialog = [...root.querySelectorAll<HTMLElement>("dialog[open]")].at(-1);
    const successor = topDialog ?? (last && successorOf(last));
    if (!successor) return;
    if (successor.tabIndex < 0) successor.tabIndex = -1; // a container can be focused only once the attribute is set
    successor.focus({ preventScroll: true });
  }

  const observer = new MutationObserver(() => {
    if (isLost()) requestAnimationFrame(restore);
  });
  observer.observe(root, { subtree: true, childList: true, attributeFilter: ["disabled"] });
}

const MODIFIER_KEYS = ["Control", "Meta", "Shift", "Alt"];

/**
 * Marks the root from a key press until the next click, so that the focus is drawn.
 * When a script moves the focus, WebKit's :focus-visible goes by how the last element got it.
 */
export function markKeyUse(root: HTMLElement): void {
  const mark = (isByKey: boolean): boolean => root.toggleAttribute("data-using-keys", isByKey);
  root.addEventListener("keydown", ({ key }) => MODIFIER_KEYS.includes(key) || mark(true), { capture: true });
  root.addEventListener("pointerdown", () => mark(false), { capture: true });
}

/** Focuses a dialog's first field that has a fault, once that is shown. */
export function focusFault(): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>("dialog [aria-invalid=true]")?.focus());
}
