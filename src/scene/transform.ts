import type { mat4, quat, ReadonlyMat4, ReadonlyQuat, ReadonlyVec3 } from 'gl-matrix';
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
/** The cosine between two axes above which a blend, which loses shear, would be seen to change the shape. */
const MOST_SHEAR = 0.01;

const next = newTransform();
const turn = [0.5, 0, 0, 0];
const other = [0.5, 0, 0, 0];

/** No motion leads to a mirror image, and a blend would pass through flat. */
export function flips(volume: number, lastVolume: number): boolean {
  return volume * lastVolume < 0;
}

/** Whether a blend of two matrices keeps the object's shape. Sharp is better than out of shape. */
export function canBlend(from: ReadonlyMat4, to: ReadonlyMat4): boolean {
  const lastVolume = volumeOf(from);
  const volume = volumeOf(to);
  if (flips(volume, lastVolume)) return false;
  // Pools hide what is not in use by scaling it to nothing.
  if (volume * lastVolume === 0 && (isNothing(from) || isNothing(to))) return false;
  const x = dotAxes(to, 0, 0);
  const y = dotAxes(to, 4, 4);
  const z = dotAxes(to, 8, 8);
  return (
    dotAxes(to, 0, 4) ** 2 <= MOST_SHEAR ** 2 * x * y &&
    dotAxes(to, 4, 8) ** 2 <= MOST_SHEAR ** 2 * y * z &&
    dotAxes(to, 8, 0) ** 2 <= MOST_SHEAR ** 2 * z * x
  );
}

function isNothing(m: ReadonlyMat4): boolean {
  return dotAxes(m, 0, 0) + dotAxes(m, 4, 4) + dotAxes(m, 8, 8) === 0;
}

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

export function getRotation(out: quat, transform: Transform): quat {
  for (let part = 0; part < 4; part++) out[part] = transform[ROTATION + part];
  return out;
}

/** The product of two quaternions. gl-matrix's `quat` would add a kilobyte of set-up code that no bundler can drop. */
function multiply(out: quat, a: ReadonlyQuat, b: ReadonlyQuat): void {
  const x = a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1];
  const y = a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2];
  const z = a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0];
  out[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2];
  out[0] = x;
  out[1] = y;
  out[2] = z;
}

/** sin(share × angle) ÷ angle. Most things turn little in a frame, and then two terms of the series are enough. */
function arcWeight(share: number, cosine: number): number {
  const squared = (1 - cosine) * (2 + (1 - cosine) / 3);
  if (squared * Math.max(share * share, 1) < SMALL_ANGLE ** 2) return share * (1 - (share * share * squared) / 6);
  const angle = Math.acos(cosine);
  return Math.sin(share * angle) / angle;
}

/** Positions and scales go along lines, and rotations along the shorter arc. A `share` outside 0 to 1 carries on. `along` is the position's share. */
export function blendTransforms(out: mat4, a: Transform, b: Transform, share: number, along = share): mat4 {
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
    out[12 + axis] = a[axis] + along * (b[axis] - a[axis]);
  }
  out[15] = 1;
  return out;
}

/** The way from one matrix to another. */
export class Arc {
  #from = newTransform();
  #to = newTransform();

  set(from: ReadonlyMat4, to: ReadonlyMat4): void {
    decompose(this.#from, from);
    decompose(this.#to, to);
  }

  /** Goes on from where it ended. */
  extend(to: ReadonlyMat4): void {
    const spare = this.#from;
    this.#from = this.#to;
    decompose((this.#to = spare), to);
  }

  /** As `set`, but the position, or the rotation and scale, may repeat the step before, so as to end at `to`. */
  follow(from: ReadonlyMat4, to: ReadonlyMat4, repeatsShift: boolean, repeatsTurn: boolean): void {
    if (!repeatsShift && !repeatsTurn) return this.set(from, to);
    const a = this.#from;
    const b = this.#to;
    decompose(next, from);
    for (let part = POSITION; part < ROTATION; part++)
      a[part] = repeatsShift ? a[part] - b[part] + to[12 + part] : next[part];
    if (!repeatsTurn) for (let part = ROTATION; part < a.length; part++) a[part] = next[part];
    else {
      decompose(next, to);
      // A quaternion with its last part negated is the opposite turn.
      getRotation(turn, b)[3] *= -1;
      multiply(turn, turn, getRotation(other, a));
      multiply(turn, getRotation(other, next), turn);
      setRotation(a, turn[0], turn[1], turn[2], turn[3]);
      for (let part = SCALE; part < a.length; part++) a[part] *= next[part] / b[part] || 0;
    }
    decompose(b, to);
  }

  /** The cosine of half the angle that it turns by. */
  get cosine(): number {
    const a = this.#from;
    const b = this.#to;
    return Math.abs(a[3] * b[3] + a[4] * b[4] + a[5] * b[5] + a[6] * b[6]);
  }

  /** Gives both ends one rotation: Euler angles in radians about x, y and z, in an order such as `'XYZ'`. */
  face(angles: ReadonlyVec3, order: string): void {
    turn.fill(0)[3] = 1;
    for (let step = 0; step < 3; step++) {
      const axis = 'XYZ'.indexOf(order[step]);
      other.fill(0)[axis] = Math.sin(angles[axis] / 2);
      other[3] = Math.cos(angles[axis] / 2);
      multiply(turn, turn, other);
    }
    for (let part = 0; part < 4; part++) this.#from[ROTATION + part] = this.#to[ROTATION + part] = turn[part];
  }

  at(out: mat4, share: number, along = share): mat4 {
    return blendTransforms(out, this.#from, this.#to, share, along);
  }
}
