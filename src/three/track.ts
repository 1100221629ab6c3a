import { mat4, type ReadonlyMat4, vec3 } from 'gl-matrix';
import { newMatrix } from '../scene/matrix.js';
import {
  blendTransforms,
  decompose,
  flips,
  lostShear,
  newTransform,
  SCALE,
  type Transform,
} from '../scene/transform.js';

/** A step is a teleport if it is this many times the step before, and also crosses much of the view. */
const SUDDEN = 8;
const FAR_SHARE_OF_VIEW = 0.4;

const isNothing = (transform: Transform): boolean =>
  !(transform[SCALE] || transform[SCALE + 1] || transform[SCALE + 2]);

/** One matrix, in the last frame and in this one. */
export class Track {
  moves = false;
  sudden = false;
  readonly matrix = newMatrix();
  #from = newTransform();
  #to = newTransform();
  #step = 0;

  /** Takes this frame's matrix. `known` says that the last frame's was of the same thing, and in sight. */
  update(matrix: ReadonlyMat4, known: boolean, mayShear = true): void {
    const changed = !mat4.exactEquals(matrix, this.matrix);
    this.moves = known && changed;
    const lastStep = this.#step;
    this.#step = 0;
    this.sudden = false;
    if (!changed) return;
    const from = this.#to;
    this.#to = this.#from;
    this.#from = from;
    decompose(this.#to, mat4.copy(this.matrix, matrix));
    // Pools hide what is not in use by scaling it to nothing.
    if (isNothing(from) || isNothing(this.#to)) this.moves = false;
    // Sharp is better than out of shape.
    if (flips(from, this.#to) || (mayShear && lostShear(this.#to, matrix))) this.moves = false;
    if (this.moves) this.#step = vec3.distance(from, this.#to);
    this.sudden = this.#step > SUDDEN * lastStep;
  }

  /** `viewHeight` is how much the camera sees at the object, in the units of the matrix's parent. */
  dropIfFar(viewHeight: number): void {
    if (this.#step > FAR_SHARE_OF_VIEW * viewHeight) this.moves = false;
  }

  /** `share` is 0 for the last frame and 1 for this. */
  blend(out: mat4, share: number): mat4 {
    return share === 1 ? mat4.copy(out, this.matrix) : blendTransforms(out, this.#from, this.#to, share);
  }
}

/** A list of numbers, in the last frame and in this one. */
export class ValueTrack {
  moves = false;
  /** The sum of the changes' sizes. */
  change = 0;
  #from: number[] = [];
  #to: number[] = [];

  update(values: readonly number[], known: boolean): void {
    const from = this.#to;
    const to = (this.#to = this.#from);
    this.#from = from;
    this.change = 0;
    to.length = values.length;
    for (let index = 0; index < values.length; index++)
      this.change += Math.abs((to[index] = values[index]) - from[index]);
    this.moves = known && this.change > 0;
  }

  differsFrom(values: readonly number[]): boolean {
    for (let index = 0; index < values.length; index++) if (values[index] !== this.#to[index]) return true;
    return false;
  }

  blend(out: number[], share: number): void {
    const to = this.#to;
    for (let index = 0; index < to.length; index++)
      out[index] = to[index] + (share - 1) * (to[index] - this.#from[index]);
  }
}
