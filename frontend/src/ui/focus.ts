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

const cards = (): Element[] => [...document.querySelectorAll("[data-card]")];

function successorOf({ path, card }: Place): HTMLElement | undefined {
  const [control, ...around] = path;
  if (control?.isConnected && !control.matches(":disabled")) return control;
  const neighbour = card && (cards()[card.index] ?? cards().at(-1))?.querySelector("button");
  return (
    (card && document.querySelector<HTMLElement>(cardButton(card.id))) ??
    neighbour ??
    around.find((element) => element.isConnected)
  );
}

/** Keeps the keyboard's place when the focused control is removed, disabled or moved. */
export function keepFocus(root: HTMLElement): void {
  let last: Place | undefined;
  root.addEventListener("focusin", (event) => {
    const path = event.composedPath().filter((target) => target instanceof HTMLElement);
    const card = path.find((element) => element.dataset.card);
    if (path[0]?.closest("main"))
      last = { path, card: card && { id: card.dataset.card ?? "", index: cards().indexOf(card) } };
  });
  root.addEventListener("wheel", () => (last = undefined), { passive: true });
  root.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element && target.closest("main, nav")) last = undefined;
  });

  const isLost = (): boolean =>
    document.activeElement === root || Boolean(document.activeElement?.matches(":disabled"));
  function restore(): void {
    const successor =
      isLost() && ([...root.querySelectorAll<HTMLElement>("dialog[open]")].at(-1) ?? (last && successorOf(last)));
    if (!successor) return;
    if (successor.tabIndex < 0) successor.tabIndex = -1; // a container takes the focus only once it says so
    successor.focus({ preventScroll: true });
  }
  new MutationObserver(() => isLost() && requestAnimationFrame(restore)).observe(root, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled"],
  });
}

/** Focuses a dialog's first field that has a fault, once that is shown. */
export function focusFault(): void {
  requestAnimationFrame(() => document.querySelector<HTMLElement>("dialog [aria-invalid=true]")?.focus());
}
