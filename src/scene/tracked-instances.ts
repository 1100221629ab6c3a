import type { mat4, ReadonlyMat4 } from 'gl-matrix';
import { newMatrix } from './matrix.js';
import type { CameraPose, Instances } from './scene-graph.js';
import { Arc } from './transform.js';
import { canBlend, isJump, isSudden } from './travel.js';

/** An axis that changes by less than this share of its length may go along a line, which shortens it by under 1%. */
const SMALL_TURN = 0.25;

const [PUT, ALONG_LINE, ALONG_ARC] = [0, 1, 2];

const from = newMatrix();
const to = newMatrix();

/** An object's instances, in the last frame and in this one. */
export class TrackedInstances {
  moves = false;
  count = 0;
  version = NaN;
  /** Each matrix's change since the last frame, as four columns of three, or zeros if it did not travel. */
  readonly steps: Float32Array;
  /** `PUT`, which is 0, or the way that each travelled. */
  readonly paths: Uint8Array;
  readonly #now: Float32Array;
  /** How far each moved to get here, whether it travelled or jumped. */
  readonly #distances: Float32Array;
  readonly #arcs: (Arc | undefined)[] = [];

  /** `capacity` is how many the engine's array holds. */
  constructor(readonly capacity: number) {
    this.steps = new Float32Array(12 * capacity);
    this.#now = new Float32Array(16 * capacity);
    this.#distances = new Float32Array(capacity);
    this.paths = new Uint8Array(capacity);
  }

  record({ matrices, count, version }: Instances, known: boolean, world: ReadonlyMat4, camera: CameraPose): void {
    if (version === this.version && count === this.count && !this.moves) return;
    const knownCount = known ? Math.min(this.count, count) : 0;
    this.moves = false;
    this.count = count = Math.min(count, this.capacity);
    this.version = version;
    for (let index = 0; index < count; index++) {
      this.paths[index] = index < knownCount ? this.#step(index, matrices, world, camera) : PUT;
      if (this.paths[index] !== PUT) this.moves = true;
      else for (let at = 12 * index; at < 12 * index + 12; at++) this.steps[at] = 0;
    }
    this.#distances.fill(0, knownCount, count);
    this.#now.set(matrices);
  }

  /** `share` is 0 for the last frame and 1 for this. The last row of `out` must be 0, 0, 0, 1. */
  matrixAt(out: mat4, index: number, share: number): mat4 {
    if (this.paths[index] === ALONG_ARC) return this.#arcs[index]!.at(out, share);
    return this.#alongLine(out, 0, index, share);
  }

  pose({ matrices }: Instances, share: number): void {
    if (share === 1) return matrices.set(this.#now);
    for (let index = 0; index < this.count; index++) {
      if (this.paths[index] === ALONG_LINE) this.#alongLine(matrices, 16 * index, index, share);
      else if (this.paths[index] === ALONG_ARC) matrices.set(this.matrixAt(to, index, share), 16 * index);
    }
  }

  #alongLine(out: mat4, outAt: number, index: number, share: number): mat4 {
    for (let at = 16 * index, step = 12 * index; step < 12 * index + 12; at += 4, outAt += 4, step += 3) {
      out[outAt] = this.#now[at] + (share - 1) * this.steps[step];
      out[outAt + 1] = this.#now[at + 1] + (share - 1) * this.steps[step + 1];
      out[outAt + 2] = this.#now[at + 2] + (share - 1) * this.steps[step + 2];
    }
    return out;
  }

  /** Writes an instance's step, and returns its path. */
  #step(index: number, matrices: Float32Array, world: ReadonlyMat4, camera: CameraPose): number {
    const { steps } = this;
    const last = this.#now;
    let turns = false;
    let squared = 0;
    let change = 0;
    for (let axis = 0, at = 16 * index, step = 12 * index; axis < 4; axis++, at += 4, step += 3) {
      const x = matrices[at];
      const y = matrices[at + 1];
      const z = matrices[at + 2];
      const stepX = (steps[step] = x - last[at]);
      const stepY = (steps[step + 1] = y - last[at + 1]);
      const stepZ = (steps[step + 2] = z - last[at + 2]);
      change += squared = stepX * stepX + stepY * stepY + stepZ * stepZ;
      if (axis < 3 && squared >= SMALL_TURN * SMALL_TURN * (x * x + y * y + z * z)) turns = true;
    }
    const distance = Math.sqrt(squared);
    const sudden = isSudden(distance, this.#distances[index]);
    this.#distances[index] = distance;
    if (!(change > 0)) return PUT;
    if (!turns && !sudden) return ALONG_LINE;

    for (let part = 0; part < 16; part++) {
      from[part] = last[16 * index + part];
      to[part] = matrices[16 * index + part];
    }
    if ((turns && !canBlend(from, to)) || (sudden && isJump(from, to, world, camera))) return PUT;
    if (turns) (this.#arcs[index] ??= new Arc()).set(from, to);
    return turns ? ALONG_ARC : ALONG_LINE;
  }
}
