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

/** Returns the row that a key leads to from another or, with none, from outside. It is undefined for other keys. */
export function rowAfterKey(key: string, from: number | undefined, viewport: Viewport): number | undefined {
  const page = Math.max(1, Math.floor(viewport.height) - 1);
  const step = (rows: number): number => (from === undefined ? Math.ceil(settledTop(viewport)) : from + rows);
  const rowByKey: Record<string, number> = {
    ArrowUp: step(-1),
    ArrowDown: step(1),
    PageUp: step(-page),
    PageDown: step(page),
    Home: 0,
    End: viewport.count - 1,
  };
  const row = rowByKey[key];
  return row === undefined ? undefined : Math.max(0, Math.min(row, viewport.count - 1));
}
