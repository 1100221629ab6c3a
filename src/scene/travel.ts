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

/** What a `Travel` keeps after the three parts of its last velocity. */
const TOP_SPEED = 3;
const UNEXPLAINED = 4;
const REACH = 5;

// The three functions below take squared speeds, as they run for every instance.

/** Whether a step at `speed` travelled. `change` is how far its velocity is from the `last`, and `unexplained` counts the jumps before it. */
export function isTravel(speed: number, last: number, change: number, top: number, unexplained: number): boolean {
  return unexplained === 0
    ? change <= MOST_CHANGE ** 2 * top
    : speed <= MOST_CHANGE ** 2 * top || followsUp(speed, last, change, unexplained);
}

/** The recent top speed after a step that travelled. A jump is no speed, or it would explain the next jump. */
export function nextTop(top: number, speed: number): number {
  return speed > TOP_DECAY ** 2 * top ? speed : TOP_DECAY ** 2 * top;
}

/** For how many steps back in time the last velocity held. Before that, the thing may have bounced. */
export function nextReach(reach: number, speed: number, change: number): number {
  return change < BEND ** 2 * speed ? 1 + reach * (1 - change / (BEND ** 2 * speed)) : 1;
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
  /** V8 boxes each field that holds a double, and thousands of bones would have to fetch them all. An array is one object. */
  readonly #steps = [0.5, 0, 0, 0, 0, 0].fill(0);

  /** Takes the change since the last frame. `known` says that it may have travelled at all. */
  record(clock: Clock, known: boolean, x: number, y: number, z: number, least: number): void {
    const pace = this.#pace;
    this.stepped = this.jumped = false;
    if (x === 0 && y === 0 && z === 0) this.moves &&= known && pace.waits(clock);
    else {
      const wasMoving = pace.step(clock);
      const { period } = pace;
      if (!wasMoving) this.#steps.fill(0);
      if (known) this.stepped = this.#explain(x / period, y / period, z / period, least / period);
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
    return 1 + (back >= -1 ? back : Math.max(back, -this.#steps[REACH]));
  }

  /** Takes the velocity of the newest step, and returns whether it travelled. */
  #explain(x: number, y: number, z: number, least: number): boolean {
    const speed = x * x + y * y + z * z;
    if (!(speed < Infinity)) return false;
    const steps = this.#steps;
    const last = steps[0] ** 2 + steps[1] ** 2 + steps[2] ** 2;
    const change = (x - steps[0]) ** 2 + (y - steps[1]) ** 2 + (z - steps[2]) ** 2;
    const travelled = speed <= least * least || isTravel(speed, last, change, steps[TOP_SPEED], steps[UNEXPLAINED]);
    steps[0] = x;
    steps[1] = y;
    steps[2] = z;
    if (travelled) steps[TOP_SPEED] = nextTop(steps[TOP_SPEED], speed);
    steps[UNEXPLAINED] = travelled ? 0 : steps[UNEXPLAINED] + 1;
    steps[REACH] = nextReach(steps[REACH], speed, change);
    return travelled;
  }
}
