import { mat4, vec3 } from 'gl-matrix';
import type { Box3 } from 'three';
import { newMatrix } from '../scene/matrix.js';
import { BoxSweep } from '../scene/box-sweep.js';

const clipThen = newMatrix();
const clipNow = newMatrix();

/** A box under an object's world matrix at two times. One object, placed anew for each that is measured. */
export class PlacedBox {
  readonly min: vec3 = [0, 0, 0];
  readonly max: vec3 = [0, 0, 0];
  then = newMatrix();
  now = newMatrix();
  /** After `locate` or `screenStep`: where it lies on the screen. */
  readonly sweep = new BoxSweep();
  /** After `worldStep`: where its middle is now. */
  readonly middle: vec3 = [0, 0, 0];

  /** Returns false for an empty box. */
  place({ min, max }: Box3, then: mat4, now: mat4): boolean {
    vec3.set(this.min, min.x, min.y, min.z);
    vec3.set(this.max, max.x, max.y, max.z);
    this.then = then;
    this.now = now;
    return min.x <= max.x;
  }

  /** Finds where a box that stands still lies on the screen. Returns false if none of it is in view. */
  locate(box: Box3, world: mat4, viewProjection: mat4): boolean {
    if (!this.place(box, world, world)) return false;
    mat4.multiply(clipNow, viewProjection, world);
    return this.sweep.measure(this.min, this.max, clipNow, clipNow);
  }

  /** The most pixels that a visible point moves, while the camera goes from one view-projection to another. */
  screenStep(cameraThen: mat4, cameraNow: mat4): number {
    const { sweep, min, max } = this;
    mat4.multiply(clipThen, cameraThen, this.then);
    mat4.multiply(clipNow, cameraNow, this.now);
    return sweep.measure(min, max, clipThen, clipNow) || sweep.measure(min, max, clipNow, clipThen)
      ? sweep.step || 0
      : 0;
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
