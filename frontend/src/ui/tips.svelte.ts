/** A tooltip: some text, beside the element that it is about. */
export interface Tip {
  anchor: HTMLElement;
  text: string;
}

/** The one tooltip. Elements only declare theirs, so a thousand rows cost no more than one. */
class Tips {
  shown = $state.raw<Tip>();
}

export const tips = new Tips();

const HOVER_DELAY_MS = 450;
const FOCUS_DELAY_MS = 250;
/** The rows in which text that is cut has no control of its own to take the focus. */
const ROWS = "[data-card], [data-tool], li, tr";

function isCut(element: Element): boolean {
  return element.clientWidth > 0 && element.scrollWidth > element.clientWidth;
}

/** Returns an element's full text if it is cut, and then what its data-tip adds. */
function textOf(element: HTMLElement): string {
  const whole = element.matches(".clip") && isCut(element) ? element.textContent.trim().replace(/\s+/g, " ") : "";
  const { tip = "" } = element.dataset;
  return tip.includes(whole) ? tip : [whole, tip].filter(Boolean).join("\n");
}

function tipUnderPointer(target: Element): Tip | undefined {
  for (let anchor = target.closest<HTMLElement>("[data-tip], .clip"); anchor; ) {
    const text = textOf(anchor);
    if (text) return { anchor, text };
    anchor = anchor.parentElement?.closest<HTMLElement>("[data-tip], .clip") ?? null;
  }
  return undefined;
}

/** A control with no tooltip of its own shows the text that is cut in its row, which keys could not reach otherwise. */
function tipAtFocus(control: HTMLElement): Tip | undefined {
  const row = control.closest<HTMLElement>(ROWS);
  const own = control.dataset.tip;
  const isFirstInRow = row?.querySelector("button:enabled") === control;
  // A list or a pane can have the focus too, and must not show the text of all its rows.
  const scope = isFirstInRow ? row : control.closest("button, a");
  const cut = [control, ...(scope?.querySelectorAll<HTMLElement>(".clip") ?? [])]
    .filter((element) => element.matches(".clip") && isCut(element))
    .map(textOf);
  const text = [...new Set([own, ...cut])].filter(Boolean).join("\n");
  return text ? { anchor: control, text } : undefined;
}

/** Shows the tooltips of all that is under a root: what has a data-tip, and any text that is cut. */
export function watchForTips(root: HTMLElement): void {
  let timer: number | undefined;

  function hide(): void {
    clearTimeout(timer);
    tips.shown = undefined;
  }

  // Sizes are read only once the pointer rests, so moving and scrolling never wait for a layout.
  function showAfter(delay: number, find: () => Tip | undefined): void {
    const isBrowsing = tips.shown !== undefined;
    hide();
    timer = window.setTimeout(
      () => {
        const tip = document.querySelector("[role=menu]") ? undefined : find();
        tips.shown = tip?.anchor.isConnected ? tip : undefined;
      },
      isBrowsing ? 60 : delay,
    );
  }

  root.addEventListener("pointerover", ({ target }) => {
    if (!(target instanceof Element) || tips.shown?.anchor.contains(target)) return;
    showAfter(HOVER_DELAY_MS, () => tipUnderPointer(target));
  });
  root.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof HTMLElement) || !target.matches("[data-using-keys] :focus")) return;
    showAfter(FOCUS_DELAY_MS, () => (document.activeElement === target ? tipAtFocus(target) : undefined));
  });
  for (const type of ["pointerdown", "pointerleave", "keydown", "wheel", "focusout"]) {
    root.addEventListener(type, hide, { capture: type !== "pointerleave", passive: true });
  }
}
