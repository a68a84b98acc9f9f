import CircleArrowUp from "@lucide/svelte/icons/circle-arrow-up";
import Download from "@lucide/svelte/icons/download";
import Pin from "@lucide/svelte/icons/pin";
import PinOff from "@lucide/svelte/icons/pin-off";
import { Pins, view } from "@/backend";
import type { MenuItem } from "@/ui/menu.svelte";
import { allows } from "./cards";
import { pin, reinstall, workOn } from "./pins.svelte";
import { change } from "./toasts.svelte";
import { ui } from "./ui.svelte";

/** Returns what the user may do with a card's package. */
export function packageActions(card: view.Card): MenuItem[] {
  const actions: [view.Action, MenuItem][] = [
    [view.Action.Pin, { label: "Pin", icon: Pin, run: () => pin([card.id]) }],
    [
      view.Action.Update,
      { label: "Update…", icon: CircleArrowUp, run: () => ui.open({ kind: "update", id: card.id }) },
    ],
    [view.Action.Reinstall, { label: "Reinstall", icon: Download, run: () => reinstall(card.id) }],
    [view.Action.Unpin, { label: "Unpin", icon: PinOff, run: () => change(Pins.Unpin([card.id])) }],
  ];
  return actions
    .filter(([action]) => allows(card, action))
    .map(([, item], index) => ({ ...item, divided: index === 0, disabled: workOn(card.id) !== undefined }));
}
