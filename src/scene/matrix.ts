import type { mat4 } from 'gl-matrix';

/** An identity matrix in double precision, which gl-matrix's own are not. The fraction makes it doubles from the start. */
export function newMatrix(): mat4 {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1.5].fill(1, 15);
}

/** Copies a matrix out of, or into, a flat array of them. */
export function copyMatrix(out: mat4, outAt: number, source: ArrayLike<number>, at: number): mat4 {
  for (let part = 0; part < 16; part++) out[outAt + part] = source[at + part];
  return out;
}

export function sameMatrix(a: ArrayLike<number>, aAt: number, b: ArrayLike<number>, bAt: number): boolean {
  // From the end, as the position is what most often differs.
  for (let part = 15; part >= 0; part--) if (a[aAt + part] !== b[bAt + part]) return false;
  return true;
}

/** The dot product of two axes of a matrix, each given by the index of its first number. */
export function dotAxes(m: ArrayLike<number>, a: number, b: number): number {
  return m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];
}

/** How many times as long the matrix makes a step. */
export function scaleAlong(m: ArrayLike<number>, step: ArrayLike<number>): number {
  let squared = 0;
  for (let row = 0; row < 3; row++) squared += (m[row] * step[0] + m[row + 4] * step[1] + m[row + 8] * step[2]) ** 2;
  return Math.sqrt(squared / dotAxes(step, 0, 0));
}

export function largestScale(m: ArrayLike<number>): number {
  return Math.sqrt(Math.max(dotAxes(m, 0, 0), dotAxes(m, 4, 4), dotAxes(m, 8, 8)));
}

/** The volume of a unit cube under the matrix. It is negative for a mirror image. */
export function volumeOf(m: ArrayLike<number>, at: number): number {
  return (
    m[at] * (m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9]) +
    m[at + 1] * (m[at + 6] * m[at + 8] - m[at + 4] * m[at + 10]) +
    m[at + 2] * (m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8])
  );
}
