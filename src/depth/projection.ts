import { mat4 } from 'gl-matrix';
import { type Check, validate, FINITE, POSITIVE } from '../checks.js';
import { ZanzoError } from '../errors.js';

// A reversed matrix takes near to 1 and far to 0. Its depth row is worked out from near and far: flipping a finished
// 32-bit matrix would lose the digits that reversing is meant to keep.

const OWNER = 'ReversedZ';
const ANGLE: Check = {
  allowed: 'radians above 0 and below π',
  accepts: (value) => POSITIVE.accepts(value) && (value as number) < Math.PI,
};

function checkVolume(width: number, height: number, near: number, far: number): void {
  if (width && height && Number.isFinite(width * height) && far > near) return;
  const problem = far > near ? `the view is ${width} by ${height}` : `near is ${near} and far is ${far}`;
  throw new ZanzoError('bad-argument', `${OWNER}: ${problem}. The view needs an area, and far must be beyond near.`);
}

export function frustum(
  reversed: boolean,
  out: mat4,
  left: number,
  right: number,
  bottom: number,
  top: number,
  near: number,
  far: number,
): mat4 {
  validate(OWNER, 'near', near, POSITIVE);
  checkVolume(right - left, top - bottom, near, far);
  mat4.frustum(out, left, right, bottom, top, near, far);
  const share = near / (far - near);
  out[10] = reversed ? share : -1 - 2 * share;
  out[14] = (reversed ? near : -2 * near) * (1 + share);
  return out;
}

export function perspective(
  reversed: boolean,
  out: mat4,
  fovY: number,
  aspect: number,
  near: number,
  far: number,
): mat4 {
  validate(OWNER, 'fovY', fovY, ANGLE);
  validate(OWNER, 'aspect', aspect, POSITIVE);
  const top = near * Math.tan(fovY / 2);
  return frustum(reversed, out, -top * aspect, top * aspect, -top, top, near, far);
}

export function ortho(
  reversed: boolean,
  out: mat4,
  left: number,
  right: number,
  bottom: number,
  top: number,
  near: number,
  far: number,
): mat4 {
  validate(OWNER, 'near', near, FINITE);
  // Orthographic depth is linear, so an endless range would give every surface the same depth.
  validate(OWNER, 'the far plane of an orthographic view', far, FINITE);
  checkVolume(right - left, top - bottom, near, far);
  return reversed
    ? mat4.orthoZO(out, left, right, bottom, top, far, near)
    : mat4.ortho(out, left, right, bottom, top, near, far);
}
