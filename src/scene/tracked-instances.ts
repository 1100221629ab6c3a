import { mat4 } from 'gl-matrix';
import { IDENTITY, newMatrix } from './matrix.js';
import { type Clock, Pace } from './pace.js';
import type { Instances } from './scene-graph.js';
import { Arc, canBlend } from './transform.js';
import { LEAST_SHIFT, LEAST_TURN, Steps } from './travel.js';

/** An axis that changes by less than this share of its length may go along a line, which shortens it by under 1%. */
const SMALL_TURN = 0.25;

const [PUT, ALONG_LINE, ALONG_ARC] = [0, 1, 2];

const from = newMatrix();
const to = newMatrix();

/** An object's instances or particles. One that jumps keeps no blur, as its place in the array may now be another's. */
export class TrackedInstances {
  moves = false;
  count = 0;
  version = NaN;
  /** The share of a step that this frame spans. */
  rate = 1;
  /** `PUT`, which is 0, or the way that each travelled. */
  readonly paths: Uint8Array;
  /** Those that will not have travelled to where they are in the next frame. */
  readonly teleported: number[] = [];
  /** The numbers in a step: three for each column of a matrix, or for a position. */
  readonly width: number;
  /** Each one's last change, or zeros if it did not travel. */
  readonly #steps: Float32Array;
  readonly #now: Float32Array;
  readonly #pace = new Pace();
  readonly #shifts: Steps;
  readonly #turns: Steps;
  /** Whether any has turned since they were all at rest. Most never do, which spares them half of the work. */
  #anyTurned = false;
  readonly #arcs: (Arc | undefined)[] = [];

  /** `capacity` is how many the engine's array holds. */
  constructor(
    readonly capacity: number,
    readonly stride: Instances['stride'],
  ) {
    this.width = stride === 3 ? 3 : 12;
    this.#steps = new Float32Array(this.width * capacity);
    this.#now = new Float32Array(stride * capacity);
    this.#shifts = new Steps(capacity);
    this.#turns = new Steps(stride === 3 ? 0 : capacity);
    this.paths = new Uint8Array(capacity);
  }

  record(clock: Clock, { values, count, version }: Instances, known: boolean): void {
    count = Math.min(count, this.capacity);
    if (count === this.count && (version === this.version || this.#equals(values))) {
      this.moves &&= known && this.#pace.waits(clock);
    } else {
      const knownCount = known ? Math.min(this.count, count) : 0;
      const restingFrom = this.#pace.step(clock) ? this.count : 0;
      if (restingFrom < count) for (const steps of [this.#shifts, this.#turns]) steps.forget(restingFrom);
      this.#anyTurned &&= restingFrom > 0;
      this.moves = false;
      const perSecond = 1 / this.#pace.period;
      for (let index = 0; index < count; index++) {
        this.paths[index] = index < knownCount ? this.#step(index, values, perSecond) : PUT;
        if (this.paths[index] !== PUT) this.moves = true;
        else this.#put(index);
      }
      this.#now.set(values);
    }
    while (this.teleported.length > 0) this.#put(this.teleported.pop()!);
    this.count = count;
    this.version = version;
    this.rate = clock.span / this.#pace.period;
  }

  /** The farthest that any one's position goes in this frame. */
  longestShift(): number {
    const steps = this.#steps;
    let squared = 0;
    for (let at = this.width - 3; at < this.width * this.count; at += this.width)
      squared = Math.max(squared, steps[at] ** 2 + steps[at + 1] ** 2 + steps[at + 2] ** 2);
    return this.rate * Math.sqrt(squared);
  }

  /** `share` is 1 for this frame, and 0 a frame before. The last row of `out` must be 0, 0, 0, 1. */
  matrixAt(out: mat4, index: number, share: number): mat4 {
    const back = this.#back(index, share);
    if (this.paths[index] === ALONG_ARC) return this.#arcs[index]!.at(out, 1 + back);
    return this.stride === 3
      ? this.#alongLine(mat4.copy(out, IDENTITY), 12, index, back)
      : this.#alongLine(out, 0, index, back);
  }

  pose({ values }: Instances, share: number): void {
    if (share === 1) return values.set(this.#now);
    for (let index = 0; index < this.count; index++) {
      if (this.paths[index] === ALONG_LINE)
        this.#alongLine(values, this.stride * index, index, this.#back(index, share));
      else if (this.paths[index] === ALONG_ARC) values.set(this.matrixAt(to, index, share), 16 * index);
    }
  }

  /** Writes the steps, for a smear about the middle of two shares. It takes `rate` times their difference of each. */
  writeSteps(out: Float32Array, at: number, first: number, last: number): void {
    const { width } = this;
    out.set(this.#steps.subarray(0, width * this.count), at);
    if ((1 - first) * this.rate <= 1) return;
    for (let index = 0; index < this.count; index++) {
      const half = this.#back(index, (first + last) / 2) - this.#back(index, first);
      for (let part = 0; part < width; part++) out[at++] *= (2 * half) / ((last - first) * this.rate);
    }
  }

  /** The steps from now to a share of the frame. */
  #back(index: number, share: number): number {
    const back = (share - 1) * this.rate;
    return back >= -1 ? back : Math.max(back, -this.#shifts.reach(index));
  }

  #equals(values: Float32Array): boolean {
    for (let at = 0; at < this.stride * this.count; at++) if (values[at] !== this.#now[at]) return false;
    return true;
  }

  #put(index: number): void {
    this.paths[index] = PUT;
    for (let at = this.width * index; at < this.width * (index + 1); at++) this.#steps[at] = 0;
  }

  #alongLine(out: mat4, outAt: number, index: number, back: number): mat4 {
    const steps = this.#steps;
    const end = this.width * (index + 1);
    for (let at = this.stride * index, step = end - this.width; step < end; at += 4, outAt += 4, step += 3) {
      out[outAt] = this.#now[at] + back * steps[step];
      out[outAt + 1] = this.#now[at + 1] + back * steps[step + 1];
      out[outAt + 2] = this.#now[at + 2] + back * steps[step + 2];
    }
    return out;
  }

  /** Writes one's step, and returns its path. */
  #step(index: number, values: Float32Array, perSecond: number): number {
    const steps = this.#steps;
    const last = this.#now;
    const end = this.width * (index + 1) - 3;
    let at = this.stride * index;
    // Both are squares: an axis's length, and the largest change of one as a share of that.
    let size = 0;
    let turn = 0;
    for (let step = this.width * index; step < end; at += 4, step += 3) {
      const x = (steps[step] = values[at] - last[at]);
      const y = (steps[step + 1] = values[at + 1] - last[at + 1]);
      const z = (steps[step + 2] = values[at + 2] - last[at + 2]);
      const change = x * x + y * y + z * z;
      size = values[at] ** 2 + values[at + 1] ** 2 + values[at + 2] ** 2;
      if (change > turn * size) turn = change / (size || change);
    }
    const x = (steps[end] = values[at] - last[at]) * perSecond;
    const y = (steps[end + 1] = values[at + 1] - last[at + 1]) * perSecond;
    const z = (steps[end + 2] = values[at + 2] - last[at + 2]) * perSecond;
    const shifts = this.#shifts.explain(index, x, y, z, (LEAST_SHIFT * perSecond) ** 2 * size);
    if (turn !== 0) this.#anyTurned = true;
    const turns =
      !this.#anyTurned || this.#turns.explain(index, Math.sqrt(turn) * perSecond, 0, 0, (LEAST_TURN * perSecond) ** 2);
    if (!shifts || !turns || (turn === 0 && x === 0 && y === 0 && z === 0)) return PUT;
    if (turn < SMALL_TURN ** 2) return ALONG_LINE;

    for (let part = 0; part < 16; part++) {
      from[part] = last[16 * index + part];
      to[part] = values[16 * index + part];
    }
    if (!canBlend(from, to)) return PUT;
    (this.#arcs[index] ??= new Arc()).set(from, to);
    return ALONG_ARC;
  }
}
