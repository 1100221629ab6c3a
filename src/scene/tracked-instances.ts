import { mat4 } from 'gl-matrix';
import { InstanceSteps } from './instance-steps.js';
import { IDENTITY } from './matrix.js';
import { type Clock, Pace } from './pace.js';
import type { Instances } from './scene-graph.js';

/** Frames of rest after which instances that have moved give up their memory. */
const LONG_REST = 600;

/** Changes with any of the values, but for a freak. */
function checksumOf(values: Float32Array, length: number): number {
  let sum = 0;
  for (let at = 0; at < length; at++) sum += values[at] * (1 + (at % 251) * 0.618 + at * 1e-4);
  return sum;
}

/** An object's instances or particles. Those that rest are known by a checksum alone, so a forest takes no memory. */
export class TrackedInstances {
  moves = false;
  count = 0;
  version = NaN;
  /** The share of a step that this frame spans. */
  rate = 1;
  /** Those that will not have travelled to where they are in the next frame. */
  readonly teleported: number[] = [];
  /** Null while they rest. */
  steps: InstanceSteps | null = null;
  readonly #pace = new Pace();
  #checksum = NaN;
  #framesLeft = 0;

  /** `capacity` is how many the engine's array holds. */
  constructor(
    readonly capacity: number,
    readonly stride: Instances['stride'],
  ) {}

  /** `known` says that they may have come from where they were in the last frame. */
  record(clock: Clock, { values, count, version }: Instances, known: boolean): void {
    count = Math.min(count, this.capacity);
    const length = this.stride * count;
    const isSame =
      count === this.count &&
      (version === this.version ||
        (this.steps?.equals(values, length) ?? checksumOf(values, length) === this.#checksum));
    if (isSame) {
      this.moves &&= known && this.#pace.waits(clock);
      if (this.steps && --this.#framesLeft <= 0) {
        this.steps = null;
        this.#checksum = checksumOf(values, length);
      }
    } else {
      const knownCount = known && this.steps ? Math.min(this.count, count) : 0;
      const wasMoving = this.#pace.step(clock);
      // The first sight of them is kept for one frame only, in case they move from the start.
      this.#framesLeft = Number.isNaN(this.version) ? 1 : LONG_REST;
      this.steps ??= new InstanceSteps(this.capacity, this.stride);
      this.moves = this.steps.record(values, count, knownCount, wasMoving, this.#pace.period);
    }
    while (this.teleported.length > 0) {
      const index = this.teleported.pop()!;
      if (index < count) this.steps?.stop(index);
    }
    this.count = count;
    this.version = version;
    this.rate = clock.span / this.#pace.period;
  }

  // The rest is for frames in which they move.

  travels(index: number): boolean {
    return this.steps!.reachOf(index) > 0;
  }

  /** The farthest that any one's position goes in this frame. */
  longestShift(): number {
    return this.rate * this.steps!.longestShift(this.count);
  }

  /** The steps from the frame's own time to a share of the frame, which is 1 for this frame and 0 a frame before. */
  stepsTo(share: number): number {
    return (share - 1) * this.rate;
  }

  /** The last row of `out` must be 0, 0, 0, 1. */
  matrixAt(out: mat4, index: number, share: number): mat4 {
    if (this.stride === 3) mat4.copy(out, IDENTITY);
    this.steps!.write(out, this.stride === 3 ? 12 : 0, index, this.stepsTo(share));
    return out;
  }

  pose({ values }: Instances, share: number): void {
    const steps = this.steps!;
    if (share === 1) return values.set(steps.values.subarray(0, this.stride * this.count));
    for (let index = 0; index < this.count; index++)
      if (steps.reachOf(index) > 0) steps.write(values, this.stride * index, index, this.stepsTo(share));
  }
}
