import {
  mat4,
  type ReadonlyMat4,
  type ReadonlyVec2,
  type ReadonlyVec3,
  type ReadonlyVec4,
  vec3,
  vec4,
} from 'gl-matrix';
import { ZanzoError } from '../errors.js';
import { newMatrix } from '../scene/matrix.js';

// Window coordinates are gl_FragCoord's: pixels from the bottom left, and the depth buffer's value.

export interface Ray {
  /** On the near plane. */
  readonly origin: vec3;
  /** Of length 1. */
  readonly direction: vec3;
}

const inverse = newMatrix();
const scratch: vec4 = [0, 0, 0, 0];

export function project(
  reversed: boolean,
  out: vec3,
  point: ReadonlyVec3,
  viewProjection: ReadonlyMat4,
  viewport: ReadonlyVec4,
): vec3 {
  vec3.transformMat4(scratch, point, viewProjection);
  return vec3.set(
    out,
    viewport[0] + 0.5 * (scratch[0] + 1) * viewport[2],
    viewport[1] + 0.5 * (scratch[1] + 1) * viewport[3],
    reversed ? scratch[2] : 0.5 * (scratch[2] + 1),
  );
}

function invert(viewProjection: ReadonlyMat4): void {
  if (!mat4.invert(inverse, viewProjection))
    throw new ZanzoError('bad-argument', 'ReversedZ: the matrix has no inverse.');
}

/** Leaves a world position in `scratch`, before the division by w. */
function toWorld(pixel: ReadonlyVec2, clipZ: number, viewport: ReadonlyVec4): vec4 {
  const x = (2 * (pixel[0] - viewport[0])) / viewport[2] - 1;
  const y = (2 * (pixel[1] - viewport[1])) / viewport[3] - 1;
  return vec4.transformMat4(scratch, vec4.set(scratch, x, y, clipZ, 1), inverse);
}

export function unproject(
  reversed: boolean,
  out: vec3,
  window: ReadonlyVec3,
  viewProjection: ReadonlyMat4,
  viewport: ReadonlyVec4,
): vec3 {
  invert(viewProjection);
  toWorld(window, reversed ? window[2] : 2 * window[2] - 1, viewport);
  return vec3.scale(out, scratch, 1 / scratch[3]);
}

export function pickRay(
  reversed: boolean,
  out: Ray,
  pixel: ReadonlyVec2,
  viewProjection: ReadonlyMat4,
  viewport: ReadonlyVec4,
): Ray {
  invert(viewProjection);
  const near = toWorld(pixel, reversed ? 1 : -1, viewport);
  const [x, y, z] = [near[0] / near[3], near[1] / near[3], near[2] / near[3]];
  // Not divided by w, which is 0 on an infinite far plane.
  const far = toWorld(pixel, reversed ? 0 : 1, viewport);
  vec3.normalize(out.direction, vec3.set(far, far[0] - x * far[3], far[1] - y * far[3], far[2] - z * far[3]));
  vec3.set(out.origin, x, y, z);
  return out;
}

/** For each plane, the clip coordinate that it bounds, its factor, and that of w. */
const SIDES = [
  [0, 1, 1],
  [0, -1, 1],
  [1, 1, 1],
  [1, -1, 1],
];
const STANDARD_PLANES = [...SIDES, [2, 1, 1], [2, -1, 1]];
const REVERSED_PLANES = [...SIDES, [2, -1, 1], [2, 1, 0]];

export function frustumPlanes(reversed: boolean, out: vec4[], viewProjection: ReadonlyMat4): vec4[] {
  for (let index = 0; index < 6; index++) {
    const bound = (reversed ? REVERSED_PLANES : STANDARD_PLANES)[index];
    for (let part = 0; part < 4; part++) {
      scratch[part] = bound[1] * viewProjection[4 * part + bound[0]] + bound[2] * viewProjection[4 * part + 3];
    }
    const length = vec3.length(scratch);
    const plane = (out[index] ??= vec4.create());
    // An infinite far plane has no normal, and everything is inside it.
    if (length > 0) vec4.scale(plane, scratch, 1 / length);
    else vec4.set(plane, 0, 0, 0, Infinity);
  }
  return out;
}
