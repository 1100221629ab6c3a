import type { ReadonlyVec4 } from 'gl-matrix';
import { BoxSweep } from './box-sweep.js';

/** Pixels around the bounds, for jitter and antialiasing. */
const MARGIN = 2;

/** The rectangle of the screen that holds some boxes. */
export class ScreenBounds {
  /** Left, bottom, right and top, in pixels from the viewport's middle. */
  readonly #edges = new Float64Array(4);
  readonly sweep = new BoxSweep();
  #viewport!: ReadonlyVec4;

  begin(viewport: ReadonlyVec4): void {
    this.#viewport = viewport;
    this.sweep.halfWidth = viewport[2] / 2;
    this.sweep.halfHeight = viewport[3] / 2;
    this.#edges.fill(Infinity, 0, 2).fill(-Infinity, 2);
  }

  addEverything(): void {
    this.#edges.fill(-Infinity, 0, 2).fill(Infinity, 2);
  }

  /** Adds the box that `sweep` last found in view, and `pixels` around it. */
  add(pixels: number): void {
    const { left, bottom, right, top, halfWidth, halfHeight } = this.sweep;
    const edges = this.#edges;
    const reach = MARGIN + pixels;
    edges[0] = Math.min(edges[0], left * halfWidth - reach);
    edges[1] = Math.min(edges[1], bottom * halfHeight - reach);
    edges[2] = Math.max(edges[2], right * halfWidth + reach);
    edges[3] = Math.max(edges[3], top * halfHeight + reach);
  }

  /** Writes x, y, width and height, in whole window pixels inside the viewport. */
  write(out: number[]): number[] {
    const viewport = this.#viewport;
    for (let axis = 0; axis < 2; axis++) {
      const size = viewport[axis + 2];
      const low = Math.min(Math.max(Math.floor(size / 2 + this.#edges[axis]), 0), size);
      out[axis] = viewport[axis] + low;
      out[axis + 2] = Math.max(Math.min(Math.ceil(size / 2 + this.#edges[axis + 2]), size) - low, 0);
    }
    return out;
  }
}
