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

/** Moves the focus among a container's items with two arrow keys, Home and End, and returns the item that took it. */
export function rove(
  event: KeyboardEvent,
  items: HTMLElement[],
  [backKey, forwardKey]: [string, string] = ["ArrowUp", "ArrowDown"],
): HTMLElement | undefined {
  const focused = items.findIndex((item) => item.contains(document.activeElement));
  // An index of -1 is the last item, so the arrows wrap around.
  const indexByKey: Record<string, number> = {
    [backKey]: Math.max(focused, 0) - 1,
    [forwardKey]: (focused + 1) % items.length,
    Home: 0,
    End: -1,
  };
  const index = indexByKey[event.key];
  if (index === undefined) return undefined;
  event.preventDefault();
  const item = items.at(index);
  item?.focus();
  return item;
}
