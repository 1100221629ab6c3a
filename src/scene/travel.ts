import { mat4, type ReadonlyMat4, vec3 } from 'gl-matrix';
import { dotAxes, volumeOf } from './matrix.js';
import { type CameraPose, viewHeightAt } from './scene-graph.js';

// Whether a thing travelled from its last pose to this one, or was put there. Only travel is blurred.

/** Nothing that is driven speeds up this many times over from one frame to the next. */
const SUDDEN = 8;
/** A sudden step is only a start from rest, unless it crosses this share of the view's height. */
const JUMP_SHARE = 0.4;
/** The same for the whole picture, whose fastest point is well ahead of its middle. */
const CUT_SHARE = 0.5;
/** The cosine between two axes above which a blend, which loses shear, would be seen to change the shape. */
const MOST_SHEAR = 0.01;

const start: vec3 = [0.5, 0, 0];
const end: vec3 = [0.5, 0, 0];

/** A step that is not sudden is never a jump, which spares most steps the look-up of the view's height. */
export function isSudden(step: number, lastStep: number): boolean {
  return step > SUDDEN * lastStep;
}

/** For a sudden step between two matrices, in a parent whose world matrix is `space`. */
export function isJump(from: ReadonlyMat4, to: ReadonlyMat4, space: ReadonlyMat4, camera: CameraPose): boolean {
  vec3.transformMat4(start, mat4.getTranslation(start, from), space);
  vec3.transformMat4(end, mat4.getTranslation(end, to), space);
  const height = viewHeightAt(camera, end);
  // What is at the camera is carried with it.
  return height > 0 && vec3.distance(start, end) > JUMP_SHARE * height;
}

/** For a camera that has moved: from the motion of the picture in this frame and the last, in pixels. */
export function isCut(pixels: number, lastPixels: number, height: number): boolean {
  return isSudden(pixels, lastPixels) && pixels > CUT_SHARE * height;
}

/** No motion leads to a mirror image, and a blend would pass through flat. */
export function flips(volume: number, lastVolume: number): boolean {
  return volume * lastVolume < 0;
}

/** An engine may reverse a camera's depth in its first render, which is no zoom. */
export function projectionFlips(from: ReadonlyMat4, to: ReadonlyMat4): boolean {
  return flips(mat4.determinant(to), mat4.determinant(from));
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
