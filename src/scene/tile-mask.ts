import type { BoxSweep } from './box-sweep.js';

/** Tiles across and up. A row is then one 16-bit number. */
const TILES = 16;
const WHOLE_ROW = 2 ** TILES - 1;

/** The tile of a normalised device coordinate. */
const tileOf = (place: number): number => Math.min(Math.max(Math.floor(0.5 * TILES * (place + 1)), 0), TILES - 1);
/** A bit for each tile of a row from `left` to `right`. */
const columnsOf = (left: number, right: number): number => (2 << tileOf(right)) - (1 << tileOf(left));

/** Roughly which parts of the screen some boxes cover. */
export class TileMask {
  readonly #rows = new Uint16Array(TILES);
  #empty = true;

  fill(covered: boolean): void {
    this.#rows.fill(covered ? WHOLE_ROW : 0);
    this.#empty = !covered;
  }

  add({ left, right, bottom, top }: BoxSweep): void {
    const columns = columnsOf(left, right);
    for (let row = tileOf(bottom); row <= tileOf(top); row++) this.#rows[row] |= columns;
    this.#empty = false;
  }

  /** Whether any covered tile lies within `pixels` of the box. */
  touches({ left, right, bottom, top, halfWidth, halfHeight }: BoxSweep, pixels: number): boolean {
    if (this.#empty || left > right) return false;
    const columns = columnsOf(left - pixels / halfWidth, right + pixels / halfWidth);
    for (let row = tileOf(bottom - pixels / halfHeight); row <= tileOf(top + pixels / halfHeight); row++) {
      if (this.#rows[row] & columns) return true;
    }
    return false;
  }
}
