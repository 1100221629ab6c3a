import type { BoxSweep } from '../scene/box-sweep.js';

const CELLS = 16;

/** The cell of a normalised device coordinate. */
const cellOf = (place: number): number => Math.min(Math.max(Math.floor(0.5 * CELLS * (place + 1)), 0), CELLS - 1);
/** A bit for each cell of a row from `left` to `right`. */
const columnsOf = (left: number, right: number): number => (2 << cellOf(right)) - (1 << cellOf(left));

/**
 * Where glass, sprites and particles lie on the screen. A pixel has one motion, so what moves behind them needs real
 * renders: with their depth it would not be smeared, and without it they would be smeared along.
 */
export class Veils {
  /** Whether a mirror is in view, in which anything may show. */
  hasMirror = false;
  #any = false;
  readonly #rows = new Uint16Array(CELLS);

  /** `everywhere` is for clipping planes, which cut what moves at a place that does not. */
  begin(everywhere: boolean): void {
    this.#rows.fill(everywhere ? 0xffff : 0);
    this.#any = everywhere;
    this.hasMirror = false;
  }

  add({ left, right, bottom, top }: BoxSweep): void {
    const columns = columnsOf(left, right);
    for (let row = cellOf(bottom); row <= cellOf(top); row++) this.#rows[row] |= columns;
    this.#any = true;
  }

  /** Whether any lies within `pixels` of the swept box. */
  touch({ left, right, bottom, top, halfWidth, halfHeight }: BoxSweep, pixels: number): boolean {
    if (!this.#any || left > right) return false;
    const columns = columnsOf(left - pixels / halfWidth, right + pixels / halfWidth);
    for (let row = cellOf(bottom - pixels / halfHeight); row <= cellOf(top + pixels / halfHeight); row++) {
      if (this.#rows[row] & columns) return true;
    }
    return false;
  }
}
