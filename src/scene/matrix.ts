import type { mat4, ReadonlyMat4, vec3 } from 'gl-matrix';

/** An identity matrix in double precision, which gl-matrix's own are not. The fraction makes it doubles from the start. */
export function newMatrix(): mat4 {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1.5].fill(1, 15);
}

/** A turn that is less than this share of a matrix's change is rounding. */
const LEAST_AXIS = 1e-3;

export const IDENTITY: ReadonlyMat4 = newMatrix();

export function sameMatrix(a: ReadonlyMat4, b: ReadonlyMat4): boolean {
  // From the end, as the position is what most often differs.
  for (let part = 15; part >= 0; part--) if (a[part] !== b[part]) return false;
  return true;
}

/** The product of two matrices. The last rows of all three must be 0, 0, 0, 1, and `out` may be `b`. */
export function multiplyAffine(out: mat4, a: ReadonlyMat4, b: ReadonlyMat4): mat4 {
  for (let at = 0; at < 16; at += 4) {
    const x = b[at];
    const y = b[at + 1];
    const z = b[at + 2];
    const w = b[at + 3];
    out[at] = a[0] * x + a[4] * y + a[8] * z + a[12] * w;
    out[at + 1] = a[1] * x + a[5] * y + a[9] * z + a[13] * w;
    out[at + 2] = a[2] * x + a[6] * y + a[10] * z + a[14] * w;
  }
  return out;
}

/** The dot product of two axes of a matrix, each given by the index of its first number. */
export function dotAxes(m: ReadonlyMat4, a: number, b: number): number {
  return m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];
}

/** Returns how much the axes change, as a share of their length. `out` gets that length, along the axis of the turn. */
export function turnBetween(out: vec3, a: ReadonlyMat4, b: ReadonlyMat4): number {
  let squared = 0;
  let x = 0;
  let y = 0;
  let z = 0;
  for (let at = 0; at < 12; at += 4) {
    const change = (b[at] - a[at]) ** 2 + (b[at + 1] - a[at + 1]) ** 2 + (b[at + 2] - a[at + 2]) ** 2;
    if (change === 0) continue;
    squared += change / (dotAxes(b, at, at) || change);
    x += a[at + 1] * b[at + 2] - a[at + 2] * b[at + 1];
    y += a[at + 2] * b[at] - a[at] * b[at + 2];
    z += a[at] * b[at + 1] - a[at + 1] * b[at];
  }
  const size = Math.sqrt(squared);
  const length = Math.sqrt(x * x + y * y + z * z);
  // Growing has no axis.
  const turns = length > LEAST_AXIS * size * dotAxes(b, 0, 0);
  out[0] = turns ? (x * size) / length : size;
  out[1] = turns ? (y * size) / length : 0;
  out[2] = turns ? (z * size) / length : 0;
  return size;
}

export function largestScale(m: ReadonlyMat4): number {
  return Math.sqrt(Math.max(dotAxes(m, 0, 0), dotAxes(m, 4, 4), dotAxes(m, 8, 8)));
}

/** The volume of a unit cube under the matrix. It is negative for a mirror image. */
export function volumeOf(m: ReadonlyMat4): number {
  return m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]);
}
