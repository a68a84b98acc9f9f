import { innerHeight, innerWidth } from "svelte/reactivity/window";
import { Preferences } from "@/backend";
import { feed } from "./feed.svelte";

const SIDEBAR = 168;
const FOLDED_SIDEBAR = 52;
const UNFOLDS_AT = 1180;
export const MIN_LIST = 520;
export const MIN_PANE = 420;
const USUAL_PANE_SHARE = 42;
const BARS_HEIGHT = 120;

/** How the window is shared. Sizes are worked out, not measured, so that a change lays the page out once. */
class Layout {
  #share = $state<number>();
  #expanded = $state<boolean>();
  readonly #dividers = new Map<string, number>();

  isFolded = $derived((innerWidth.current ?? 0) < UNFOLDS_AT);
  sidebarWidth = $derived(this.isFolded ? FOLDED_SIDEBAR : SIDEBAR);
  mainWidth = $derived((innerWidth.current ?? 0) - this.sidebarWidth);
  hasRoomForBoth = $derived(this.mainWidth >= MIN_LIST + MIN_PANE);
  /** What the top bar, the toolbar and the status line leave. A banner takes more. */
  listHeight = $derived((innerHeight.current ?? 0) - BARS_HEIGHT);

  /** The side pane's part of the main area, in percent. */
  get paneShare(): number {
    const wanted = this.#share ?? (feed.snapshot.pane.share || USUAL_PANE_SHARE);
    return Math.min(Math.max(wanted, this.percentOf(MIN_PANE)), 100 - this.percentOf(MIN_LIST));
  }

  set paneShare(share: number) {
    this.#share = share;
  }

  /** Whether the pane takes the list's place, by choice or for want of room. */
  get paneIsAlone(): boolean {
    return (this.#expanded ?? feed.snapshot.pane.expanded) || !this.hasRoomForBoth;
  }

  percentOf(pixels: number): number {
    return (100 * pixels) / this.mainWidth;
  }

  togglePane = (): void => {
    this.#expanded = !this.paneIsAlone;
    this.remember();
  };

  /** The layout is only a convenience, so a failure to save it is not reported. */
  remember = (): void => {
    const saved = feed.snapshot.pane;
    const pane = { share: this.#share ?? saved.share, expanded: this.#expanded ?? saved.expanded };
    Preferences.SetPane(pane).catch(() => undefined);
  };

  /** Returns the share, in percent, that the user has left before one of the workbench's dividers. */
  shareBefore(divider: string): number | undefined {
    return this.#dividers.get(divider) ?? feed.snapshot.dividers?.[divider];
  }

  rememberDivider(divider: string, share: number): void {
    this.#dividers.set(divider, share);
    Preferences.SetDivider(divider, share).catch(() => undefined);
  }
}

export const layout = new Layout();
