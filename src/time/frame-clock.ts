import { validate, FINITE, OBJECT } from '../checks.js';
import { ZanzoError } from '../errors.js';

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
/** A step of at least this many "seconds" that keeps pace with the wall clock's milliseconds is in milliseconds. */
const SUSPECT_STEP = 3.5;
/** A long `delta` that is this many times the step of `time` counts frames or milliseconds. */
const SUSPECT_RATIO = 20;
const SUSPECT_FRAMES = 12;

export function checkFrame(owner: string, frame: Frame): void {
  validate(owner, 'the frame', frame, OBJECT);
  validate(owner, 'time', frame.time, FINITE);
  if (frame.delta !== undefined) validate(owner, 'delta', frame.delta, FINITE);
}

function blameDelta(delta: number, step: number): string {
  return `delta is ${delta} while time advances by ${step}. delta must be in seconds, not frames or milliseconds.`;
}

/** Supplies the `delta` that a frame leaves out. */
export class FrameClock {
  /** Whether the frame is the first after `reset`. */
  cut = false;
  readonly #owner: string;
  #wasReset = false;
  #lastTime = NaN;
  #lastCall = NaN;
  #suspectFrames = 0;

  constructor(owner: string) {
    this.#owner = owner;
  }

  /** `now` is the wall clock, in milliseconds. */
  advance({ time, delta }: Frame, now = performance.now()): number {
    const step = time - this.#lastTime || 0;
    this.#lastTime = time;
    this.cut = this.#wasReset;
    this.#wasReset = false;
    if (delta === undefined) this.#refuseMilliseconds('time advances by', step, now);
    else if (step > 0) this.#refuse(delta > LONGEST_STEP && delta > SUSPECT_RATIO * step && blameDelta(delta, step));
    return delta ?? Math.min(Math.max(step, 0), LONGEST_STEP);
  }

  /** For an engine that gives no `time`. */
  tick(delta: number | undefined, now = performance.now()): number {
    if (delta === undefined) return this.advance({ time: now / 1000 }, now);
    this.#lastTime = now / 1000;
    this.#refuseMilliseconds('delta is', delta, now);
    return delta;
  }

  #refuseMilliseconds(subject: string, step: number, now: number): void {
    const suspect = step > SUSPECT_STEP && Math.abs(step - (now - this.#lastCall)) < 0.2 * step;
    this.#lastCall = now;
    this.#refuse(suspect && `${subject} ${step} a frame, as milliseconds do. time and delta must be in seconds.`);
  }

  /** Throws once frame after frame has had a fault. */
  #refuse(fault: string | false): void {
    this.#suspectFrames = fault ? this.#suspectFrames + 1 : 0;
    if (this.#suspectFrames >= SUSPECT_FRAMES) throw new ZanzoError('bad-argument', `${this.#owner}: ${fault}`);
  }

  reset(): void {
    this.#lastTime = NaN;
    this.#wasReset = true;
  }
}
