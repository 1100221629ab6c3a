import type { mat4 } from 'gl-matrix';
import { copyMatrix } from './matrix.js';
import { blendTransforms, decompose, TRANSFORM_SIZE } from './transform.js';

function grown(array: Float64Array, length: number): Float64Array {
  const larger = new Float64Array(length);
  larger.set(array);
  return larger;
}

/** Any number of matrices at one time, in flat arrays. Each is taken apart only when a blend first needs it. */
export class Keyframe {
  matrices: Float64Array = new Float64Array(0);
  /** How far each moved to get here, whether it travelled or jumped. */
  steps: Float64Array = new Float64Array(0);
  #transforms: Float64Array = new Float64Array(0);
  #decomposed = new Uint8Array(0);

  /** Makes room for `count` matrices, before any blend of this keyframe. */
  reserve(count: number): void {
    if (count <= this.steps.length) return;
    const capacity = Math.max(count, 2 * this.steps.length);
    this.matrices = grown(this.matrices, 16 * capacity);
    this.steps = grown(this.steps, capacity);
    this.#decomposed = new Uint8Array(capacity);
  }

  set(index: number, source: ArrayLike<number>, at: number): void {
    const { matrices } = this;
    for (let part = 0; part < 16; part++) matrices[16 * index + part] = source[at + part];
    this.steps[index] = this.#decomposed[index] = 0;
  }

  /** Writes the matrix that lies `share` of the way from one of `last` to one of these. At 1 it is exactly this one. */
  blend(out: mat4, last: Keyframe, lastIndex: number, index: number, share: number): mat4 {
    if (share === 1) return copyMatrix(out, 0, this.matrices, 16 * index);
    const from = last.#decompose(lastIndex);
    const to = this.#decompose(index);
    return blendTransforms(out, from, TRANSFORM_SIZE * lastIndex, to, TRANSFORM_SIZE * index, share);
  }

  #decompose(index: number): Float64Array {
    if (this.#decomposed[index]) return this.#transforms;
    const length = TRANSFORM_SIZE * this.steps.length;
    if (this.#transforms.length < length) this.#transforms = new Float64Array(length);
    decompose(this.#transforms, TRANSFORM_SIZE * index, this.matrices, 16 * index);
    this.#decomposed[index] = 1;
    return this.#transforms;
  }
}
