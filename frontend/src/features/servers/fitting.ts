/** What decides the room that a tag takes. */
export interface Sized {
  text: string;
  /** It has an icon, which can stand for it. */
  icon?: unknown;
}

/** The tags that are shown, whether those with an icon are reduced to it, and the tags that are only counted. */
export interface Fit<Tag> {
  shown: Tag[];
  isTight: boolean;
  folded: Tag[];
}

// Widths in pixels, with the gap that follows. They are worked out from lengths, so that no row needs measuring.
const CHAR_WIDTH = 6.2;
const PADDING = 20;
const ICON_WIDTH = 32;
const COUNT_WIDTH = 34;

function widthOf(tags: Sized[], isTight: boolean): number {
  const widths = tags.map(({ text, icon }) => {
    if (!icon) return text.length * CHAR_WIDTH + PADDING;
    return isTight ? ICON_WIDTH : text.length * CHAR_WIDTH + ICON_WIDTH;
  });
  return widths.reduce((sum, width) => sum + width, 0);
}

/** Shows as many whole tags as fit, from the first. */
export function fitTags<Tag extends Sized>(tags: Tag[], room: number): Fit<Tag> {
  const isTight = widthOf(tags, false) > room;
  if (widthOf(tags, isTight) <= room) return { shown: tags, isTight, folded: [] };
  const shown = tags.filter((_, index) => widthOf(tags.slice(0, index + 1), true) + COUNT_WIDTH <= room);
  return { shown, isTight, folded: tags.slice(shown.length) };
}
