import type { mat4 } from 'gl-matrix';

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
