/** The part of a list that is in view. All three are counted in rows, and the first two may hold a fraction. */
export interface Viewport {
  top: number;
  height: number;
  count: number;
}

// Tab can only reach a row that exists, so one is kept on each side of those in view.
const SPARE_ROWS = 1;

/** Returns the top, or where the browser will move it to if the list has become too short for it. */
function settledTop({ top, height, count }: Viewport): number {
  return Math.max(0, Math.min(top, count - height));
}

/** Returns the first row to draw, and the one after the last. */
export function rowsToDraw(viewport: Viewport): { start: number; end: number } {
  const top = settledTop(viewport);
  return {
    start: Math.max(0, Math.floor(top) - SPARE_ROWS),
    end: Math.min(viewport.count, Math.ceil(top + viewport.height) + SPARE_ROWS),
  };
}

/** Returns the top that shows all of a row with the least scrolling. */
export function topShowing(row: number, viewport: Viewport): number {
  return Math.min(row, Math.max(settledTop(viewport), row + 1 - viewport.height));
}
