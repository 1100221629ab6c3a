import { mat4, type ReadonlyMat4, vec3 } from 'gl-matrix';
import { BoxSweep } from './box-sweep.js';
import type { Instant } from './instant.js';
import { IDENTITY, largestScale, newMatrix } from './matrix.js';
import type { Box } from './scene-graph.js';
import type { TrackedObject } from './tracked-object.js';

const inverse = newMatrix();
const shift = newMatrix();

/** How far a box moves between two world matrices. One object, filled anew for each box that is measured. */
export class BoxMotion implements Box {
  readonly min: vec3 = [0.5, 0, 0];
  readonly max: vec3 = [0.5, 0, 0];
  then: ReadonlyMat4 = newMatrix();
  now: ReadonlyMat4 = this.then;
  /** After `screenStep`: where it lies on the screen. */
  readonly sweep = new BoxSweep();
  /** After `worldStep`: where its middle is now. */
  readonly middle: vec3 = [0.5, 0, 0];

  /** The most pixels that a visible point moves, while the camera goes from one view-projection to another. */
  screenStep(cameraThen: ReadonlyMat4, cameraNow: ReadonlyMat4): number {
    const { sweep, then, now } = this;
    const seen =
      sweep.measure(this, cameraThen, then, cameraNow, now) || sweep.measure(this, cameraNow, now, cameraThen, then);
    return seen ? sweep.step || 0 : 0;
  }

  /** The pixels across or up, whichever is more, of what is in view now. */
  sizeUnder(camera: ReadonlyMat4): number {
    const { sweep } = this;
    if (!sweep.measure(this, camera, this.now)) return 0;
    return Math.max((sweep.right - sweep.left) * sweep.halfWidth, (sweep.top - sweep.bottom) * sweep.halfHeight);
  }

  /** Turns a skin's box into one around its bones, in the world, which moves along each axis as the fastest of them does. */
  wrapBones<T>(bones: readonly TrackedObject<T>[], then: Instant<T>, now: Instant<T>): void {
    const { min, max } = this;
    // About half a limb, if the bones share the skin evenly.
    const reach = (0.5 * vec3.distance(min, max) * largestScale(this.now)) / Math.sqrt(bones.length);
    for (let row = 0; row < 3; row++) {
      min[row] = Infinity;
      max[row] = -Infinity;
      shift[12 + row] = 0;
    }
    for (const bone of bones) {
      const from = then.worldOf(bone);
      const to = now.worldOf(bone);
      const lever = reach / largestScale(to);
      for (let row = 0; row < 3; row++) {
        const back = from[12 + row] - to[12 + row];
        const turn =
          (from[row] - to[row]) ** 2 + (from[4 + row] - to[4 + row]) ** 2 + (from[8 + row] - to[8 + row]) ** 2;
        const step = Math.abs(back) + lever * Math.sqrt(turn);
        if (step > Math.abs(shift[12 + row])) shift[12 + row] = back < 0 ? -step : step;
        min[row] = Math.min(min[row], to[12 + row] - reach);
        max[row] = Math.max(max[row], to[12 + row] + reach);
      }
    }
    this.then = shift;
    this.now = IDENTITY;
  }

  /** Whether the origin of a matrix is inside it now. A flat box, as all are in 2D, holds nothing. */
  holds(place: ReadonlyMat4): boolean {
    const { min, max, middle } = this;
    if (!mat4.invert(inverse, this.now)) return false;
    vec3.transformMat4(middle, mat4.getTranslation(middle, place), inverse);
    for (let axis = 0; axis < 3; axis++) if (middle[axis] <= min[axis] || middle[axis] >= max[axis]) return false;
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
