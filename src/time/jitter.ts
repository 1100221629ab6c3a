import type { mat4, ReadonlyMat4 } from 'gl-matrix';

/** Steps of the R2 low-discrepancy sequence: the first two inverse powers of the plastic number. */
const STEPS = [0.7548776662466927, 0.5698402909980532];

const patterns: Float32Array[] = [];

/**
 * `count` offsets in pixels, as x, y pairs. The R2 points are ranked along each axis, so that every column and every
 * row of a count × count grid holds one: edges get `count` even steps, and the picture as a whole does not move.
 */
export function jitterPattern(count: number): Float32Array {
  return (patterns[count] ??= rankedPattern(count));
}

function rankedPattern(count: number): Float32Array {
  const pattern = new Float32Array(2 * count);
  STEPS.forEach((step, axis) => {
    Array.from({ length: count }, (_, index) => index)
      .sort((a, b) => ((a * step) % 1) - ((b * step) % 1))
      .forEach((index, rank) => (pattern[2 * index + axis] = (rank + 0.5) / count - 0.5));
  });
  return pattern;
}

export interface Jittered {
  /** A sub-pixel offset in pixels, each part within ±0.5. Shift the picture by it to get antialiasing. */
  readonly jitter: readonly [x: number, y: number];
  /** The viewport's size in pixels. */
  readonly width: number;
  readonly height: number;
}

/** Writes `projection` (or a view-projection) to `out`, shifted by the sub-frame's jitter. */
export function applyJitter(out: mat4, projection: ReadonlyMat4, { jitter, width, height }: Jittered): mat4 {
  for (let column = 0; column < 16; column += 4) {
    const w = projection[column + 3];
    out[column] = projection[column] + (2 * jitter[0] * w) / width;
    out[column + 1] = projection[column + 1] + (2 * jitter[1] * w) / height;
    out[column + 2] = projection[column + 2];
    out[column + 3] = w;
  }
  return out;
}
