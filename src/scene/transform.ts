import type { mat4, ReadonlyMat4 } from 'gl-matrix';
import { dotAxes, volumeOf } from './matrix.js';

// Written out: this runs for every moving object in every sub-frame. gl-matrix's versions allocate, and
// find the right rotation only under an even, positive scale.

/** A transform is a matrix taken apart, so that it can be blended: a position, a quaternion and a scale, in a row. */
export type Transform = number[];
export const POSITION = 0;
export const ROTATION = 3;
export const SCALE = 7;

export const newTransform = (): Transform => new Array<number>(10).fill(0.5);

/** Radians below which two terms of the sine's series are right to about one part in 100,000. */
const SMALL_ANGLE = 0.2;

/** Shear is lost. */
export function decompose(out: Transform, m: ReadonlyMat4): void {
  for (let axis = 0; axis < 3; axis++) {
    out[POSITION + axis] = m[12 + axis];
    out[SCALE + axis] = Math.sqrt(dotAxes(m, 4 * axis, 4 * axis));
  }
  if (volumeOf(m) < 0) out[SCALE] *= -1;
  const x = 1 / (out[SCALE] || 1);
  const y = 1 / (out[SCALE + 1] || 1);
  const z = 1 / (out[SCALE + 2] || 1);
  const xx = m[0] * x;
  const xy = m[1] * x;
  const xz = m[2] * x;
  const yx = m[4] * y;
  const yy = m[5] * y;
  const yz = m[6] * y;
  const zx = m[8] * z;
  const zy = m[9] * z;
  const zz = m[10] * z;

  // Four ways give the quaternion times a number. The one with the largest number is the accurate one.
  if (zz >= 0 && xx >= -yy) setRotation(out, yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz);
  else if (zz >= 0) setRotation(out, zx + xz, yz + zy, 1 - xx - yy + zz, xy - yx);
  else if (xx > yy) setRotation(out, 1 + xx - yy - zz, xy + yx, zx + xz, yz - zy);
  else setRotation(out, xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz);
}

/** The quaternion may have any length. */
export function setRotation(out: Transform, x: number, y: number, z: number, w: number): void {
  const factor = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  out[ROTATION] = x * factor;
  out[ROTATION + 1] = y * factor;
  out[ROTATION + 2] = z * factor;
  out[ROTATION + 3] = w * factor;
}

/** sin(share × angle) ÷ angle. Most things turn little in a frame, and then two terms of the series are enough. */
function arcWeight(share: number, cosine: number): number {
  const squared = (1 - cosine) * (2 + (1 - cosine) / 3);
  if (squared * Math.max(share * share, 1) < SMALL_ANGLE ** 2) return share * (1 - (share * share * squared) / 6);
  const angle = Math.acos(cosine);
  return Math.sin(share * angle) / angle;
}

/** Positions and scales go along lines, and rotations along the shorter arc. A `share` outside 0 to 1 carries on. */
export function blendTransforms(out: mat4, a: Transform, b: Transform, share: number): mat4 {
  const cosine = a[3] * b[3] + a[4] * b[4] + a[5] * b[5] + a[6] * b[6];
  const ofA = arcWeight(1 - share, Math.abs(cosine));
  const ofB = arcWeight(share, Math.abs(cosine)) * (cosine < 0 ? -1 : 1);
  const x = ofA * a[3] + ofB * b[3];
  const y = ofA * a[4] + ofB * b[4];
  const z = ofA * a[5] + ofB * b[5];
  const w = ofA * a[6] + ofB * b[6];
  const twice = 2 / (x * x + y * y + z * z + w * w);
  const scaleX = a[7] + share * (b[7] - a[7]);
  const scaleY = a[8] + share * (b[8] - a[8]);
  const scaleZ = a[9] + share * (b[9] - a[9]);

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
    out[12 + axis] = a[axis] + share * (b[axis] - a[axis]);
  }
  out[15] = 1;
  return out;
}

/** The way from one matrix to another. */
export class Arc {
  readonly #from = newTransform();
  readonly #to = newTransform();

  set(from: ReadonlyMat4, to: ReadonlyMat4): void {
    decompose(this.#from, from);
    decompose(this.#to, to);
  }

  at(out: mat4, share: number): mat4 {
    return blendTransforms(out, this.#from, this.#to, share);
  }
}
