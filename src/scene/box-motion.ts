import { mat4, type ReadonlyMat4, vec3, vec4 } from 'gl-matrix';
import { BoxSweep } from './box-sweep.js';
import { largestScale, newMatrix } from './matrix.js';
import type { Box } from './scene-graph.js';

/** A box that reaches less than this share of the way across the view moves like its middle, within a few percent. */
const SMALL_SHARE = 0.1;

const inverse = newMatrix();
const clipThen: vec4 = [0.5, 0, 0, 0];
const clipNow: vec4 = [0.5, 0, 0, 0];

/** How far a box moves between two world matrices. One object, filled anew for each box that is measured. */
export class BoxMotion implements Box {
  readonly min: vec3 = [0, 0, 0];
  readonly max: vec3 = [0, 0, 0];
  then: ReadonlyMat4 = newMatrix();
  now: ReadonlyMat4 = this.then;
  /** After `screenStep`: where it lies on the screen. */
  readonly sweep = new BoxSweep();
  /** After `worldStep`: where its middle is now. */
  readonly middle: vec3 = [0, 0, 0];

  /** The most pixels that a visible point moves, while the camera goes from one view-projection to another. */
  screenStep(cameraThen: ReadonlyMat4, cameraNow: ReadonlyMat4): number {
    const { sweep, then, now } = this;
    const seen =
      sweep.measure(this, cameraThen, then, cameraNow, now) || sweep.measure(this, cameraNow, now, cameraThen, then);
    return seen ? sweep.step || 0 : 0;
  }

  /** Nearly `screenStep`, for a box that stands still: one that is small or out of view is spared the sweep. */
  roughScreenStep(cameraThen: ReadonlyMat4, cameraNow: ReadonlyMat4, clipScale: number): number {
    const { min, max, middle, now, sweep } = this;
    const reach = 0.5 * vec3.distance(min, max) * largestScale(now) * clipScale;
    vec3.transformMat4(middle, vec3.lerp(middle, min, max, 0.5), now);
    vec4.transformMat4(clipNow, vec4.set(clipThen, middle[0], middle[1], middle[2], 1), cameraNow);
    const small = reach < 2 * SMALL_SHARE * clipNow[3];
    if (Math.max(Math.abs(clipNow[0]), Math.abs(clipNow[1])) > clipNow[3] + (small ? 0 : reach)) return 0;
    if (!small) return this.screenStep(cameraThen, cameraNow);
    vec4.transformMat4(clipThen, clipThen, cameraThen);
    const across = (clipNow[0] / clipNow[3] - clipThen[0] / clipThen[3]) * sweep.halfWidth;
    const up = (clipNow[1] / clipNow[3] - clipThen[1] / clipThen[3]) * sweep.halfHeight;
    return Math.sqrt(across * across + up * up);
  }

  /** Whether the origin of a matrix is inside it now. */
  holds(place: ReadonlyMat4): boolean {
    const { min, max, middle } = this;
    if (!mat4.invert(inverse, this.now)) return false;
    vec3.transformMat4(middle, mat4.getTranslation(middle, place), inverse);
    for (let axis = 0; axis < 3; axis++) if (middle[axis] < min[axis] || middle[axis] > max[axis]) return false;
    return true;
  }

  /** About how far its corners move in the world. */
  worldStep(): number {
    const { then, now, max, middle } = this;
    let ofMiddle = 0;
    let aroundMiddle = 0;
    vec3.lerp(middle, this.min, max, 0.5);
    for (let row = 0; row < 3; row++) {
      let step = now[12 + row] - then[12 + row];
      for (let axis = 0; axis < 3; axis++) {
        const change = now[4 * axis + row] - then[4 * axis + row];
        step += change * middle[axis];
        aroundMiddle += (change * (max[axis] - middle[axis])) ** 2;
      }
      ofMiddle += step ** 2;
    }
    vec3.transformMat4(middle, middle, now);
    return Math.sqrt(ofMiddle) + Math.sqrt(aroundMiddle);
  }
}

/** The most that a step of 1 in the world brings a point nearer to a side of the view, in clip space. */
export function clipScaleOf(m: ReadonlyMat4): number {
  return Math.hypot(Math.max(Math.hypot(m[0], m[4], m[8]), Math.hypot(m[1], m[5], m[9])), m[3], m[7], m[11]);
}
