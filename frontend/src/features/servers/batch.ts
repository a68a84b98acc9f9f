import { pi, Servers, view } from "@/backend";
import { idsAllowing } from "@/state/cards";
import { pin } from "@/state/pins.svelte";
import { change } from "@/state/toasts.svelte";
import { exposureItems, SERVER_EXPOSURES } from "@/ui/exposure";
import type { MenuItem } from "@/ui/menu.svelte";
import { remove } from "./removal";

export function adjustAll(cards: view.Card[], adjustment: view.Adjustment): void {
  void change(Servers.AdjustAll(idsAllowing(cards, view.Action.Adjust), adjustment));
}

/** The menu of a right click on several ticked cards. */
export function selectionMenu(cards: view.Card[]): MenuItem[] {
  const noneAllows = (action: view.Action): boolean => idsAllowing(cards, action).length === 0;
  const isLocked = noneAllows(view.Action.Adjust);
  const exposures = exposureItems(pi.Exposure.None, (exposure) => adjustAll(cards, { exposure }), {}, SERVER_EXPOSURES);
  return [
    { label: "Enable", disabled: isLocked, run: () => adjustAll(cards, { enabled: true }) },
    { label: "Disable", disabled: isLocked, run: () => adjustAll(cards, { enabled: false }) },
    ...exposures.map(({ label, run }, index) => ({
      label: `Set to ${label}`,
      divided: index === 0,
      disabled: isLocked,
      run,
    })),
    {
      label: "Pin",
      divided: true,
      disabled: noneAllows(view.Action.Pin),
      run: () => pin(idsAllowing(cards, view.Action.Pin)),
    },
    { label: "Remove", danger: true, disabled: noneAllows(view.Action.Edit), run: () => remove(cards) },
  ];
}
