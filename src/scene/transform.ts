import type { mat4 } from 'gl-matrix';
import { dotAxes, volumeOf } from './matrix.js';

// Written out, on flat arrays: this runs for every moving object in every sub-frame. gl-matrix's versions allocate, and
// find the right rotation only under an even, positive scale.

/** A transform is a matrix taken apart, so that it can be blended: a position, a quaternion and a scale, in a row. */
export const POSITION = 0;
export const ROTATION = 3;
export const SCALE = 7;
export const TRANSFORM_SIZE = 10;

/** Radians below which two terms of the sine's series are right to about one part in 100,000. */
const SMALL_ANGLE = 0.2;

/** Shear is lost. */
export function decompose(out: Float64Array, at: number, m: ArrayLike<number>, from: number): void {
  for (let axis = 0; axis < 3; axis++) {
    out[at + POSITION + axis] = m[from + 12 + axis];
    out[at + SCALE + axis] = Math.sqrt(dotAxes(m, from + 4 * axis, from + 4 * axis));
  }
  if (volumeOf(m, from) < 0) out[at + SCALE] *= -1;
  const x = 1 / (out[at + SCALE] || 1);
  const y = 1 / (out[at + SCALE + 1] || 1);
  const z = 1 / (out[at + SCALE + 2] || 1);
  const xx = m[from] * x;
  const xy = m[from + 1] * x;
  const xz = m[from + 2] * x;
  const yx = m[from + 4] * y;
  const yy = m[from + 5] * y;
  const yz = m[from + 6] * y;
  const zx = m[from + 8] * z;
  const zy = m[from + 9] * z;
  const zz = m[from + 10] * z;

  // Four ways give the quaternion times a number. The one with the largest number is the accurate one.
  if (zz >= 0 && xx >= -yy) setRotation(out, at, yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz);
  else if (zz >= 0) setRotation(out, at, zx + xz, yz + zy, 1 - xx - yy + zz, xy - yx);
  else if (xx > yy) setRotation(out, at, 1 + xx - yy - zz, xy + yx, zx + xz, yz - zy);
  else setRotation(out, at, xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz);
}

/** The quaternion may have any length. */
export function setRotation(out: Float64Array, at: number, x: number, y: number, z: number, w: number): void {
  const factor = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  out[at + ROTATION] = x * factor;
  out[at + ROTATION + 1] = y * factor;
  out[at + ROTATION + 2] = z * factor;
  out[at + ROTATION + 3] = w * factor;
}

/** sin(share × angle) ÷ angle. Most things turn little in a frame, and then two terms of the series are enough. */
function arcWeight(share: number, cosine: number): number {
  const squared = (1 - cosine) * (2 + (1 - cosine) / 3);
  if (squared * Math.max(share * share, 1) < SMALL_ANGLE ** 2) return share * (1 - (share * share * squared) / 6);
  const angle = Math.acos(cosine);
  return Math.sin(share * angle) / angle;
}

/** Positions and scales go along lines, and rotations along the shorter arc. A `share` outside 0 to 1 carries on. */
export function blendTransforms(
  out: mat4,
  a: Float64Array,
  i: number,
  b: Float64Array,
  j: number,
  share: number,
): mat4 {
  const cosine = a[i + 3] * b[j + 3] + a[i + 4] * b[j + 4] + a[i + 5] * b[j + 5] + a[i + 6] * b[j + 6];
  const ofA = arcWeight(1 - share, Math.abs(cosine));
  const ofB = arcWeight(share, Math.abs(cosine)) * (cosine < 0 ? -1 : 1);
  const x = ofA * a[i + 3] + ofB * b[j + 3];
  const y = ofA * a[i + 4] + ofB * b[j + 4];
  const z = ofA * a[i + 5] + ofB * b[j + 5];
  const w = ofA * a[i + 6] + ofB * b[j + 6];
  const twice = 2 / (x * x + y * y + z * z + w * w);
  const scaleX = a[i + 7] + share * (b[j + 7] - a[i + 7]);
  const scaleY = a[i + 8] + share * (b[j + 8] - a[i + 8]);
  const scaleZ = a[i + 9] + share * (b[j + 9] - a[i + 9]);

  out[0] = scaleX * (1 - twice * (y * y + z * z));
  out[1] = scaleX * twice * (x * y + w * z);
  out[2] = scaleX * twice * (x * z - w * y);
  out[4] = scaleY * twice * (x * y - w * z);
  out[5] = scaleY * (1 - twice * (x * x + z * z));
  out[6] = scaleY * twice * (y * z + w * x);
  out[8] = scaleZ * twice * (x * z + w * y);
  out[9] = scaleZ * twice * (y * z - w * x);
  out[10] = scaleZ * (1 - twice * (x * x + y * y));
  for (let axis = 0; axis < 3; axis++) {
    out[4 * axis + 3] = 0;
    out[12 + axis] = a[i + axis] + share * (b[j + axis] - a[i + axis]);
  }
  out[15] = 1;
  return out;
}
