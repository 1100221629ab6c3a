/** A frame that takes over this many times as long as those before it has stalled. */
const STALL = 2;
/** The share of the usual frame time that outlasts a shorter frame. */
const USUAL_DECAY = 0.9;
/** Seconds for which a thing may wait for its next step and not be at rest: just enough for a game that steps at 20 Hz. */
const LONGEST_WAIT = 0.049;
/** Seconds for which one wait makes the next likely, as when a game steps at 55 Hz on a screen of 60. */
const WAIT_MEMORY = 0.25;
/** Frame times jitter, so the next wait may be this much longer. */
const WAIT_SLACK = 1.2;

/** The time of the recorded frames, in seconds. It goes forwards also while the game rewinds. */
export class Clock {
  last = 0;
  now = 0;
  /** The time that this frame shows the motion of: since the last one, but no more than usual after a stall. */
  span = 0;
  #usual = 0;

  advance(delta: number): void {
    this.last = this.now;
    this.now += Math.abs(delta);
    this.span = Math.min(Math.abs(delta), STALL * this.#usual || Infinity);
    if (delta !== 0) this.#usual = Math.max(this.span, USUAL_DECAY * this.#usual);
  }
}

/** When a thing changes. A game with a fixed step may change it only in some frames, and it is on its way in all. */
export class Pace {
  /** The seconds that its last step took. */
  period = 0;
  #changedAt = -Infinity;
  #wait = 0;
  #waitedAt = -Infinity;

  /** It has changed in this frame. Returns false if it was at rest before. */
  step({ last, now }: Clock): boolean {
    const wait = last - this.#changedAt;
    const wasMoving = wait <= LONGEST_WAIT;
    this.period = now - (wasMoving ? this.#changedAt : last);
    this.#changedAt = now;
    if (wasMoving && wait > 0) {
      this.#wait = wait;
      this.#waitedAt = now;
    }
    return wasMoving;
  }

  /** It has not changed in this frame. Returns whether it is likely to be between two steps. */
  waits({ last, now }: Clock): boolean {
    return (
      now - this.#waitedAt < WAIT_MEMORY && last - this.#changedAt <= Math.min(WAIT_SLACK * this.#wait, LONGEST_WAIT)
    );
  }
}
