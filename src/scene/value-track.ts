import type { mat4 } from 'gl-matrix';
import type { Clock } from './pace.js';
import { Travel } from './travel.js';

/** A list of numbers, in the last frame and in this one: morph weights, or a projection. */
export class ValueTrack {
  moves = false;
  /** The sum of the sizes of the changes that this frame spans. */
  change = 0;
  readonly now: number[] = [];
  readonly #steps: number[] = [];
  readonly #travel = new Travel();

  /** `known` says that the last frame's values were of the same thing. */
  record(clock: Clock, values: ArrayLike<number>, known: boolean): void {
    const { now } = this;
    const steps = this.#steps;
    const travel = this.#travel;
    let size = 0;
    let sum = 0;
    for (let index = 0; index < values.length; index++) {
      size += Math.abs(values[index] - now[index]);
      sum += values[index] - now[index];
    }
    travel.record(clock, known && now.length === values.length, sum < 0 ? -size : size, 0, 0, 0);
    this.change = 0;
    for (let index = 0; index < values.length; index++) {
      // A kept step could take a weight that has jumped out of its range.
      if (size !== 0) steps[index] = travel.stepped ? values[index] - now[index] : 0;
      now[index] = values[index];
      this.change += travel.rate * Math.abs(steps[index]);
    }
    now.length = values.length;
    this.moves = travel.moves && this.change > 0;
  }

  /** Returns whether something else has changed the values since they were recorded, and if so leaves them to it. */
  yieldTo(values: ArrayLike<number>): boolean {
    let differs = false;
    for (let index = 0; index < values.length; index++) differs ||= values[index] !== this.now[index];
    if (differs) this.moves = false;
    return differs;
  }

  blend(out: mat4, share: number): mat4 {
    const { now } = this;
    const back = this.#travel.shareAt(share) - 1;
    for (let index = 0; index < now.length; index++)
      out[index] = this.moves ? now[index] + back * this.#steps[index] : now[index];
    return out;
  }
}
