import { demand, FINITE, OBJECT } from '../checks.js';

export interface Frame {
  /** The game's time, in seconds. */
  time: number;
  /**
   * Seconds since the previous frame; negative while a game rewinds. Left out, it is the step from the last call's
   * `time`, kept within 0 to 0.1, and 0 on the first call.
   */
  delta?: number;
}

const LONGEST_STEP = 0.1;

export function checkFrame(owner: string, frame: Frame): void {
  demand(owner, 'the frame', frame, OBJECT);
  demand(owner, 'time', frame.time, FINITE);
  if (frame.delta !== undefined) demand(owner, 'delta', frame.delta, FINITE);
}

/** Supplies the `delta` that a frame leaves out. */
export class FrameClock {
  #lastTime = NaN;

  advance({ time, delta }: Frame): number {
    const step = Math.min(Math.max(time - this.#lastTime || 0, 0), LONGEST_STEP);
    this.#lastTime = time;
    return delta ?? step;
  }

  reset(): void {
    this.#lastTime = NaN;
  }
}
