import type { BoxSweep } from './box-sweep.js';

/** Tiles across and up. A row is then one 16-bit number. */
const TILES = 16;

/** The tile of a normalised device coordinate. */
const tileOf = (place: number): number => Math.min(Math.max(Math.floor(0.5 * TILES * (place + 1)), 0), TILES - 1);
/** A bit for each tile of a row from `left` to `right`. */
const columnsOf = (left: number, right: number): number => (2 << tileOf(right)) - (1 << tileOf(left));

/** Roughly which parts of the screen some boxes cover. */
export class TileMask {
  readonly #rows = new Uint16Array(TILES);
  isEmpty = true;

  clear(): void {
    this.#rows.fill(0);
    this.isEmpty = true;
  }

  /** Adds a box, and `pixels` around it. */
  add({ left, right, bottom, top, halfWidth, halfHeight }: BoxSweep, pixels: number): void {
    if (left > right) return;
    const columns = columnsOf(left - pixels / halfWidth, right + pixels / halfWidth);
    const last = tileOf(top + pixels / halfHeight);
    for (let row = tileOf(bottom - pixels / halfHeight); row <= last; row++) this.#rows[row] |= columns;
    this.isEmpty = false;
  }

  touches({ left, right, bottom, top }: BoxSweep): boolean {
    for (let row = tileOf(bottom); row <= tileOf(top); row++) if (this.#rows[row] & columnsOf(left, right)) return true;
    return false;
  }
}
