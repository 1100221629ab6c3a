import { type Clock, Pace } from './pace.js';

// The one rule that tells travel from a jump: a step is travel if the thing's own recent steps explain it.

/** A velocity may change by this many times the recent top speed. A bounce takes 2, and so does a steady push from rest. */
const MOST_CHANGE = 2.5;
/** The share of the top speed that outlasts a slower step, so that a swing or a shake is known again after its turn. */
const TOP_DECAY = 0.8;
/** The cosine within which a step goes on in the direction of an unexplained one, which was then a start. */
const SAME_WAY = 0.5;
/** This many unexplained steps in a row are a shake, which explains the next. */
const SHAKE = 2;
/** A velocity that has changed by this share says nothing about where the thing was before. */
const BEND = 0.5;
/** Steps this small are rounding or drift, and need no explaining: of an axis, and of a position, by the axis's length. */
export const LEAST_TURN = 0.01;
export const LEAST_SHIFT = 0.001;

/** After the last velocity's three parts. */
const TOP_SPEED = 3;
const UNEXPLAINED = 4;
const REACH = 5;
const STRIDE = 6;

/** The recent steps of some things. */
export class Steps {
  readonly #state: number[];

  constructor(count: number) {
    // A typed array is three objects, which thousands of bones would each have to fetch. The fraction makes it doubles.
    this.#state = new Array<number>(STRIDE * count).fill(0.5).fill(0);
  }

  /** Those from `first` on have been at rest. */
  forget(first = 0): void {
    this.#state.fill(0, STRIDE * first);
  }

  /** For how many steps back in time a thing's last velocity held. Before that it may have bounced. */
  reach(index: number): number {
    return this.#state[STRIDE * index + REACH];
  }

  /** Takes a thing's velocity in its newest step, and returns whether it travelled. */
  explain(index: number, x: number, y: number, z: number, leastSquared: number): boolean {
    const state = this.#state;
    const at = STRIDE * index;
    const lastX = state[at];
    const lastY = state[at + 1];
    const lastZ = state[at + 2];
    // Speeds are squared, as this runs for every instance.
    const speed = x * x + y * y + z * z;
    if (!(speed < Infinity)) return false;
    const change = (x - lastX) ** 2 + (y - lastY) ** 2 + (z - lastZ) ** 2;
    const top = state[at + TOP_SPEED];
    const unexplained = state[at + UNEXPLAINED];
    const travelled =
      (unexplained ? speed : change) <= MOST_CHANGE ** 2 * top ||
      speed <= leastSquared ||
      (unexplained > 0 && followsUp(speed, lastX * lastX + lastY * lastY + lastZ * lastZ, change, unexplained));
    state[at] = x;
    state[at + 1] = y;
    state[at + 2] = z;
    // A jump is no speed, or it would explain the next jump.
    if (travelled) state[at + TOP_SPEED] = speed > TOP_DECAY ** 2 * top ? speed : TOP_DECAY ** 2 * top;
    state[at + UNEXPLAINED] = travelled ? 0 : unexplained + 1;
    state[at + REACH] = change < BEND ** 2 * speed ? 1 + state[at + REACH] * (1 - change / (BEND ** 2 * speed)) : 1;
    return travelled;
  }
}

/** Whether a step shows that the unexplained ones before it were a start. The speeds and their change are squared. */
function followsUp(speed: number, last: number, change: number, unexplained: number): boolean {
  const goesOn = speed + last - change > 2 * SAME_WAY * Math.sqrt(speed * last);
  return (goesOn || unexplained >= SHAKE) && change <= MOST_CHANGE ** 2 * last;
}

/** The travel of one quantity, such as a position. After a jump, and between steps, it keeps the step that it had. */
export class Travel {
  moves = false;
  /** Whether it changed in this frame: by travel, or by a jump. */
  stepped = false;
  jumped = false;
  /** The share of the step that this frame spans. */
  rate = 1;
  #period = 1;
  readonly #pace = new Pace();
  readonly #steps = new Steps(1);

  /** Takes the change since the last frame. `known` says that it may have travelled at all. */
  record(clock: Clock, known: boolean, x: number, y: number, z: number, least: number): void {
    const pace = this.#pace;
    this.stepped = this.jumped = false;
    if (x === 0 && y === 0 && z === 0) this.moves &&= known && pace.waits(clock);
    else {
      const wasMoving = pace.step(clock);
      const { period } = pace;
      if (!wasMoving) this.#steps.forget();
      if (known) this.stepped = this.#steps.explain(0, x / period, y / period, z / period, (least / period) ** 2);
      if (this.stepped) this.#period = period;
      this.jumped = known && !this.stepped;
      this.moves = this.stepped || (this.moves && wasMoving && known);
    }
    if (this.moves) this.rate = clock.span / this.#period;
  }

  /** From a share of the frame to one of the step. Both are 1 at the frame's own time. */
  shareAt(share: number): number {
    if (!this.moves) return 1;
    const back = (share - 1) * this.rate;
    return 1 + (back >= -1 ? back : Math.max(back, -this.#steps.reach(0)));
  }
}
