// Times are in milliseconds.

/** The longest interval that is spent: a game that runs slower has no wish to fill the rest with blur. */
const AT_60_HZ = 1000 / 60;
/** The share of an interval that the pass may take. It holds the game's draws, so little else has to fit. */
const SHARE = 0.9;
/** A span of frames says something from this many on, and starts again when more would add nothing. */
const FEWEST_FRAMES = 8;
const LONGEST_SPAN = 2000;
/** A wait this many times the span's longest is a dropped frame, and a span without one says more. */
const DROPPED = 1.4;
/** A longer wait is a hitch or a hidden tab, and no part of the pace, unless it comes more often than this in a row. */
const STALL = 55;
const MOST_STALLS = 2;
/** One wait counts as this late at most, and the game is behind when it has lost three such. */
const MOST_LATE = 20;
const BEHIND = 60;
/** A pass that has just taken up more work gives way sooner, so that another pass is not blamed for it. */
const BEHIND_ON_TRIAL = 45;
/** The share of its time that a game may lose without falling behind. */
const TOLERANCE = 0.015;
/** Timers report between tasks, so more frames than this without a report are a batch, which no display paces. */
const MOST_VIEWS = 6;
/** A pace is in doubt if one this much faster was seen, or if it is below 85 Hz and not within 1 ms of 60 Hz. */
const FASTER = 1.2;
const AT_85_HZ = 1000 / 85;
/** A pace in doubt is checked after this long, and then ever more seldom, as a check takes the redraws away. */
const FIRST_CHECK = 5000;
const CHECK_GROWTH = 4;

/**
 * Finds the time that the game has for each frame of the pass, and notices when it falls behind. It works on spans of
 * frames, so that two views a frame get half each, and a coarse or jittery clock evens out.
 */
export class FramePace {
  /** The shortest mean interval since the game last fell behind by itself, and ever. */
  #interval = Infinity;
  #shortest = Infinity;
  #last = -Infinity;
  #span = 0;
  #frames = 0;
  #shortestWait = 0;
  #longestWait = 0;
  #lost = 0;
  #stalls = 0;
  #spent = false;
  #unreported = 0;
  #age = 0;
  #checkAt = FIRST_CHECK;
  #checkFrames = 0;

  /** It is 0 while the pace is being found, which only the cheapest frames can show. */
  get budget(): number {
    return this.#interval === Infinity ? 0 : SHARE * Math.min(this.#interval, AT_60_HZ);
  }

  /** Whether frames should take one draw for a moment, to see if the game then runs faster. */
  get checking(): boolean {
    return this.#checkFrames > 0;
  }

  /** A timer has reported, or had nothing to report. */
  noteReport(): void {
    this.#unreported = 0;
  }

  /** A frame begins. `spent` says whether the last was more than the cheapest. Returns whether the game fell behind. */
  advance(now: number, spent: boolean, onTrial = false): boolean {
    const wait = now - this.#last;
    const unreported = this.#unreported++;
    this.#last = now;
    if (unreported > MOST_VIEWS) this.#lost = 0;
    const dropped = this.#frames >= FEWEST_FRAMES && wait > DROPPED * this.#longestWait;
    if (unreported > MOST_VIEWS || wait > STALL || dropped) this.#span = this.#frames = 0;
    else this.#extendSpan(wait, unreported === 0);
    this.#stalls = wait > STALL ? this.#stalls + 1 : 0;
    if (this.#interval === Infinity || (wait > STALL && this.#stalls <= MOST_STALLS)) return false;

    this.#lost = Math.max(this.#lost + Math.min(wait - (1 + TOLERANCE) * this.#interval, MOST_LATE), 0);
    this.#spent = spent || (this.#spent && this.#lost > 0);
    if (this.#lost < (onTrial ? BEHIND_ON_TRIAL : BEHIND)) return false;
    if (!this.#spent) {
      this.#interval = Infinity;
      this.#age = 0;
      this.#checkAt = FIRST_CHECK;
    }
    this.#lost = this.#span = this.#frames = 0;
    this.#spent = false;
    return true;
  }

  #extendSpan(wait: number, newTask: boolean): void {
    this.#shortestWait = this.#frames > 0 ? Math.min(this.#shortestWait, wait) : wait;
    this.#longestWait = this.#frames > 0 ? Math.max(this.#longestWait, wait) : wait;
    this.#span += wait;
    this.#frames++;
    this.#age += wait;
    this.#checkFrames--;
    if (!newTask || this.#frames < FEWEST_FRAMES) return;
    // A span may read too short by as much as its waits differ.
    const slack = this.#longestWait - this.#shortestWait;
    const interval = (this.#interval = Math.min(this.#interval, (this.#span + slack) / this.#frames));
    this.#shortest = Math.min(this.#shortest, interval);
    if (this.#span > LONGEST_SPAN) this.#span = this.#frames = 0;
    if (this.#age < this.#checkAt) return;

    // What slowed the game may be over, and only the pass's own draws now make it miss every other refresh.
    this.#checkAt *= CHECK_GROWTH;
    const inDoubt = interval > FASTER * this.#shortest || (interval > AT_85_HZ && Math.abs(interval - AT_60_HZ) > 1);
    if (!inDoubt) return;
    this.#checkFrames = FEWEST_FRAMES;
    this.#span = this.#frames = 0;
  }
}
