import type { Attachment } from "svelte/attachments";

/** Shows a dialog for as long as it is mounted, and gives the focus back after. */
export function modal(onEscape: () => void): Attachment<HTMLDialogElement> {
  return (dialog) => {
    const opener = document.activeElement;
    dialog.showModal();
    dialog.tabIndex = -1;
    (dialog.querySelector<HTMLElement>("[data-autofocus]") ?? dialog).focus();
    dialog.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault(); // the owner decides whether it closes
      event.stopPropagation();
      onEscape();
    };
    // Esc arrives this way when the control that had the focus has gone.
    dialog.oncancel = (event) => {
      if (event.target !== dialog) return;
      event.preventDefault();
      onEscape();
    };
    return () => {
      dialog.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  };
}

/** Moves the focus among a container's items with the arrow, Home and End keys. */
export function rove(
  event: KeyboardEvent,
  items: HTMLElement[],
  keys = ["ArrowUp", "ArrowDown"],
): HTMLElement | undefined {
  const at = items.findIndex((item) => item.contains(document.activeElement));
  const next = [Math.max(at, 0) - 1, at + 1, 0, -1][[...keys, "Home", "End"].indexOf(event.key)];
  if (next === undefined) return undefined;
  event.preventDefault();
  const item = items.at(next % items.length);
  item?.focus();
  return item;
}
