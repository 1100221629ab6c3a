import type { mat4, ReadonlyMat4 } from 'gl-matrix';

// Written out, on flat arrays: this runs for every moving object in every sub-frame. gl-matrix's versions allocate, and
// find the right rotation only under an even, positive scale.

/** A matrix taken apart, so that it can be blended: a position, a quaternion and a scale, in one list. */
export type Transform = number[];

export const [POSITION, ROTATION, SCALE] = [0, 3, 7];

export function newTransform(): Transform {
  // The fraction makes it a list of doubles from the start.
  return [0, 0, 0, 0, 0, 0, 1, 1, 1, 1.5].fill(1, SCALE);
}

/** Shear is lost. */
export function decompose(out: Transform, m: ReadonlyMat4): void {
  const mirrors =
    m[0] * (m[5] * m[10] - m[6] * m[9]) + m[1] * (m[6] * m[8] - m[4] * m[10]) + m[2] * (m[4] * m[9] - m[5] * m[8]) < 0;
  for (let axis = 0; axis < 3; axis++) {
    out[POSITION + axis] = m[12 + axis];
    out[SCALE + axis] = Math.sqrt(m[4 * axis] ** 2 + m[4 * axis + 1] ** 2 + m[4 * axis + 2] ** 2);
  }
  if (mirrors) out[SCALE] = -out[SCALE];
  const x = 1 / (out[SCALE] || 1);
  const y = 1 / (out[SCALE + 1] || 1);
  const z = 1 / (out[SCALE + 2] || 1);
  const xx = m[0] * x;
  const yy = m[5] * y;
  const zz = m[10] * z;

  // Four ways give the quaternion times a number. The one with the largest number is the accurate one.
  if (zz >= 0 && xx >= -yy)
    setUnit(out, m[6] * y - m[9] * z, m[8] * z - m[2] * x, m[1] * x - m[4] * y, 1 + xx + yy + zz);
  else if (zz >= 0) setUnit(out, m[8] * z + m[2] * x, m[6] * y + m[9] * z, 1 - xx - yy + zz, m[1] * x - m[4] * y);
  else if (xx > yy) setUnit(out, 1 + xx - yy - zz, m[1] * x + m[4] * y, m[8] * z + m[2] * x, m[6] * y - m[9] * z);
  else setUnit(out, m[1] * x + m[4] * y, 1 - xx + yy - zz, m[6] * y + m[9] * z, m[8] * z - m[2] * x);
}

export function setUnit(out: Transform, x: number, y: number, z: number, w: number): void {
  const factor = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  out[ROTATION] = x * factor;
  out[ROTATION + 1] = y * factor;
  out[ROTATION + 2] = z * factor;
  out[ROTATION + 3] = w * factor;
}

/** sin(share × angle) ÷ angle. Most things turn little in a frame, and then two terms of the series are enough. */
function arcWeight(share: number, cosine: number): number {
  const squared = (1 - cosine) * (2 + (1 - cosine) / 3);
  if (squared * Math.max(share * share, 1) < 0.04) return share * (1 - (share * share * squared) / 6);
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

/** Whether one is a mirror image of the other. No motion leads from one to the other, and a blend would pass through flat. */
export function flips(a: Transform, b: Transform): boolean {
  return a[SCALE] * a[SCALE + 1] * a[SCALE + 2] * b[SCALE] * b[SCALE + 1] * b[SCALE + 2] < 0;
}

/** Whether `decompose` made `transform` from a matrix whose axes are not at right angles. */
export function lostShear(transform: Transform, m: ReadonlyMat4): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const next = (axis + 1) % 3;
    const dot = m[4 * axis] * m[4 * next] + m[4 * axis + 1] * m[4 * next + 1] + m[4 * axis + 2] * m[4 * next + 2];
    if (Math.abs(dot) > 0.01 * Math.abs(transform[SCALE + axis] * transform[SCALE + next])) return true;
  }
  return false;
}
