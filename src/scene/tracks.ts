import { type mat4, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { Keyframe } from './keyframe.js';
import { sameMatrix } from './matrix.js';
import { canBlend, isJump, isSudden } from './travel.js';

/** As a last index: there is no pose to have come from. */
export const NEW = -1;

const direction: vec3 = [0.5, 0, 0];

/** Many matrices, in the last frame and in this one: a scene's objects, or an object's instances. */
export class MatrixTrack {
  #last = new Keyframe();
  #now = new Keyframe();
  /** For each that travelled, its index in the last frame. Otherwise `NEW`. */
  readonly #origins: number[] = [];
  readonly #viewHeightAt: (index: number, step: ReadonlyVec3) => number;

  /** `viewHeightAt` gives how much the camera sees at one of them, in its parent's units along `step`. */
  constructor(viewHeightAt: (index: number, step: ReadonlyVec3) => number) {
    this.#viewHeightAt = viewHeightAt;
  }

  /** `count` is how many are expected. */
  beginFrame(count: number): void {
    const reused = this.#last;
    this.#last = this.#now;
    (this.#now = reused).reserve(count);
  }

  /** Call it for the indices in order. Returns whether this one travelled. */
  record(index: number, lastIndex: number, source: ArrayLike<number>, sourceAt: number): boolean {
    const now = this.#now;
    now.reserve(index + 1);
    now.set(index, source, sourceAt);
    this.#origins[index] = NEW;
    const from = this.#last.matrices;
    const to = now.matrices;
    const fromAt = 16 * lastIndex;
    const at = 16 * index;
    if (lastIndex === NEW || sameMatrix(from, fromAt, to, at) || !canBlend(from, fromAt, to, at)) return false;

    const x = to[at + 12] - from[fromAt + 12];
    const y = to[at + 13] - from[fromAt + 13];
    const z = to[at + 14] - from[fromAt + 14];
    const step = (now.steps[index] = Math.sqrt(x * x + y * y + z * z));
    const lastStep = this.#last.steps[lastIndex];
    const sudden = isSudden(step, lastStep);
    if (sudden && isJump(step, lastStep, this.#viewHeightAt(index, vec3.set(direction, x, y, z)))) return false;
    this.#origins[index] = lastIndex;
    return true;
  }

  /** Writes the first three rows of each matrix's change since the last frame, or zeros if it did not travel. */
  writeSteps(out: Float32Array, count: number): void {
    const from = this.#last.matrices;
    const to = this.#now.matrices;
    for (let index = 0; index < count; index++) {
      const origin = this.#origins[index];
      for (let part = 0; part < 12; part++) {
        const element = 4 * (part & 3) + (part >> 2);
        out[12 * index + part] = origin === NEW ? 0 : to[16 * index + element] - from[16 * origin + element];
      }
    }
  }

  travelled(index: number): boolean {
    return this.#origins[index] !== NEW;
  }

  differsFrom(index: number, matrix: ArrayLike<number>): boolean {
    return !sameMatrix(this.#now.matrices, 16 * index, matrix, 0);
  }

  /** `share` is 0 for the last frame and 1 for this. What did not travel is where it is now. */
  blend(out: mat4, index: number, share: number): mat4 {
    return this.#now.blend(out, this.#last, this.#origins[index], index, this.travelled(index) ? share : 1);
  }
}

/** A list of numbers, in the last frame and in this one: morph weights, or a projection. */
export class ValueTrack {
  moves = false;
  /** The sum of the changes' sizes. */
  change = 0;
  last: number[] = [];
  now: number[] = [];

  /** `known` says that the last frame's values were of the same thing. */
  record(values: ArrayLike<number>, known: boolean): void {
    const last = this.now;
    const now = (this.now = this.last);
    this.last = last;
    this.change = 0;
    now.length = values.length;
    for (let index = 0; index < values.length; index++)
      this.change += Math.abs((now[index] = values[index]) - last[index]);
    this.moves = known && this.change > 0;
  }

  /** Returns whether something else has changed the values since they were recorded, and if so leaves them to it. */
  yieldTo(values: ArrayLike<number>): boolean {
    let differs = false;
    for (let index = 0; index < values.length; index++) differs ||= values[index] !== this.now[index];
    if (differs) this.moves = false;
    return differs;
  }

  blend(out: mat4, share: number): mat4 {
    const { last, now } = this;
    for (let index = 0; index < now.length; index++)
      out[index] = this.moves ? now[index] + (share - 1) * (now[index] - last[index]) : now[index];
    return out;
  }
}
