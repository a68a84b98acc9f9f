import type { LucideIcon } from "@lucide/svelte";

export interface MenuItem {
  label: string;
  detail?: string;
  note?: string;
  icon?: LucideIcon;
  /** Makes it one of a set of choices. */
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
  /** Starts a new group. */
  divided?: boolean;
  run: () => void;
}

export interface OpenMenu {
  anchor: DOMRect;
  items: MenuItem[];
  caption: string;
}

/** The one open menu. Rows share it, so a thousand of them cost no more than one. */
export const menu = $state<{ open?: OpenMenu }>({});

/** Opens a menu under the control that was used or, for a right click, at the pointer. */
export async function openMenu(event: Event, items: MenuItem[] | Promise<MenuItem[]>, caption = ""): Promise<void> {
  const control = event.currentTarget;
  if (!(control instanceof HTMLElement)) return;
  const isAtPointer = event instanceof MouseEvent && event.button === 2;
  const anchor = isAtPointer ? new DOMRect(event.clientX, event.clientY) : control.getBoundingClientRect();
  control.focus();
  menu.open = { anchor, items: await items, caption };
}
