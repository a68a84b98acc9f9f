import { pi, Servers, view } from "@/backend";
import { idsAllowing } from "@/state/cards";
import { pin } from "@/state/pins.svelte";
import { change } from "@/state/toasts.svelte";
import { exposureItems, SERVER_EXPOSURES } from "@/ui/exposure";
import type { MenuItem } from "@/ui/menu.svelte";
import { remove } from "./removal";

interface SelectionActions {
  enable: MenuItem;
  disable: MenuItem;
  exposures: MenuItem[];
  pin: MenuItem;
  remove: MenuItem;
}

/** What can be done to several ticked cards. Each action takes those of them that allow it. */
export function selectionActions(cards: view.Card[]): SelectionActions {
  const adjustable = idsAllowing(cards, view.Action.Adjust);
  const pinnable = idsAllowing(cards, view.Action.Pin);
  const isLocked = adjustable.length === 0;
  const adjust = (adjustment: view.Adjustment): void => void change(Servers.AdjustAll(adjustable, adjustment));
  return {
    enable: { label: "Enable", disabled: isLocked, run: () => adjust({ enabled: true }) },
    disable: { label: "Disable", disabled: isLocked, run: () => adjust({ enabled: false }) },
    exposures: exposureItems(pi.Exposure.None, (exposure) => adjust({ exposure }), {}, SERVER_EXPOSURES),
    pin: { label: "Pin", disabled: pinnable.length === 0, run: () => pin(pinnable) },
    remove: {
      label: "Remove",
      danger: true,
      disabled: idsAllowing(cards, view.Action.Edit).length === 0,
      run: () => remove(cards),
    },
  };
}

/** The menu of a right click on several ticked cards. */
export function selectionMenu(cards: view.Card[]): MenuItem[] {
  const actions = selectionActions(cards);
  const exposures = actions.exposures.map(({ label, run }, index) => ({
    label: `Set to ${label}`,
    divided: index === 0,
    disabled: actions.enable.disabled,
    run,
  }));
  return [actions.enable, actions.disable, ...exposures, { ...actions.pin, divided: true }, actions.remove];
}
