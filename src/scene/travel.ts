import { mat4, type ReadonlyMat4 } from 'gl-matrix';
import { dotAxes, volumeOf } from './matrix.js';

// Whether a thing travelled from its last pose to this one, or was put there. Only travel is blurred.

/** Nothing that is driven speeds up this many times over from one frame to the next. */
const SUDDEN = 8;
/** A sudden step is only a start from rest, unless it crosses this share of the view's height. */
const JUMP_SHARE = 0.4;
/** The same for the whole picture, whose fastest point is well ahead of its middle. */
const CUT_SHARE = 0.5;
/** The cosine between two axes above which a blend, which loses shear, would be seen to change the shape. */
const MOST_SHEAR = 0.01;

/** A step that is not sudden is never a jump, which spares most steps the look-up of the view's height. */
export function isSudden(step: number, lastStep: number): boolean {
  return step > SUDDEN * lastStep;
}

/** All three are in the same units. */
export function isJump(step: number, lastStep: number, viewHeight: number): boolean {
  return isSudden(step, lastStep) && step > JUMP_SHARE * viewHeight;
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
export function canBlend(from: Float64Array, fromAt: number, to: Float64Array, at: number): boolean {
  const lastVolume = volumeOf(from, fromAt);
  const volume = volumeOf(to, at);
  if (flips(volume, lastVolume)) return false;
  // Pools hide what is not in use by scaling it to nothing.
  if (volume * lastVolume === 0 && (isNothing(from, fromAt) || isNothing(to, at))) return false;
  const x = dotAxes(to, at, at);
  const y = dotAxes(to, at + 4, at + 4);
  const z = dotAxes(to, at + 8, at + 8);
  return (
    dotAxes(to, at, at + 4) ** 2 <= MOST_SHEAR ** 2 * x * y &&
    dotAxes(to, at + 4, at + 8) ** 2 <= MOST_SHEAR ** 2 * y * z &&
    dotAxes(to, at + 8, at) ** 2 <= MOST_SHEAR ** 2 * z * x
  );
}

function isNothing(m: Float64Array, at: number): boolean {
  return dotAxes(m, at, at) + dotAxes(m, at + 4, at + 4) + dotAxes(m, at + 8, at + 8) === 0;
}
