import type { Budget } from './budget.js';
import { errorOf, type MethodName, METHODS, type Streaks } from './methods.js';

/** More draws must pay: doubling the cost has to cut the error by a sixth. */
const COST_WEIGHT = 0.25;
/** Milliseconds for which a method is kept, and by how much another must then score better. */
const HOLD = 5000;
const MARGIN = 1.1;
/** Where only dropped frames show the cost, another method is a trial that may be taken back, so one is kept for longer. */
const BLIND_HOLD = 40_000;
/** A method that scores this much better does not wait: something new has come into view. */
const URGENT = 2;
/** Milliseconds in which the streaks that are planned for fall to half, so that they ride over a wobble. */
const PEAK_HALF_LIFE = 1500;
/** Comparing methods is most of the planning, so it waits this many milliseconds, or for the error or the room to drift. */
const REVIEW = 1000;
const DRIFT = 1.2;

/** What a frame needs, and what it may use. */
export interface Demand {
  readonly streaks: Streaks;
  readonly methods: readonly MethodName[];
  readonly fewest: number;
  readonly most: number;
  /** The error that is good enough. */
  readonly spacing: number;
}

/** A method at its best count. A lower score is better. */
export interface Offer {
  readonly method: MethodName;
  readonly draws: number;
  readonly error: number;
  readonly score: number;
}

/** Chooses the cheapest method and count that look right, or the best that the budget pays for, and keeps to them. */
export class MethodChooser {
  /** The choice's error in the running frame, and whether the budget ruled anything out. */
  error = 0;
  capped = false;
  readonly #budget: Budget;
  readonly #peaks = { world: 0, movers: 0, moversWithoutVectors: 0, lighting: 0, shadows: 0 };
  #choice: Offer | null = null;
  #lastTime = -Infinity;
  #changedAt = -Infinity;
  /** When the methods were last compared, how many there were, and the budget over the choice's cost. */
  #comparedAt = -Infinity;
  #compared = 0;
  #room = 0;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  choose(demand: Demand, now: number): Offer {
    const { streaks } = demand;
    // Without measuring, a plan depends on its own frame alone, so that pictures repeat.
    if (this.#budget.milliseconds === Infinity) this.#choice = null;
    // The peaks of an earlier kind of motion must not make this frame look worse than the floor.
    const stale = !this.#choice || !this.#beatsFloor(this.#choice.method, this.#errorIn(demand), streaks, demand);
    this.#followPeaks(streaks, stale ? 0 : 0.5 ** ((now - this.#lastTime) / PEAK_HALF_LIFE));
    this.#lastTime = now;
    if (!stale && now - this.#comparedAt < REVIEW && this.#stillFits(demand)) return this.#choice!;

    const choice = this.#compare(demand, now);
    if (this.#choice && choice.method !== this.#choice.method) this.#changedAt = now;
    this.#choice = choice;
    this.error = errorOf(METHODS[choice.method], choice.draws, streaks);
    this.#comparedAt = now;
    this.#compared = demand.methods.length;
    this.#room = this.#budget.milliseconds / this.#budget.costOf(METHODS[choice.method], choice.draws);
    return choice;
  }

  #errorIn({ streaks }: Demand): number {
    return (this.error = errorOf(METHODS[this.#choice!.method], this.#choice!.draws, streaks));
  }

  #stillFits({ methods, fewest, most, spacing }: Demand): boolean {
    const { method, draws, error } = this.#choice!;
    const budget = this.#budget;
    if (methods.length !== this.#compared || !methods.includes(method) || draws < fewest || draws > most) return false;
    if (this.error > (error > spacing ? DRIFT * error : spacing)) return false;
    if (budget.milliseconds / budget.costOf(METHODS[method], draws) > DRIFT * this.#room) return false;
    return (method === methods[0] && draws === fewest) || budget.pays(METHODS[method], draws);
  }

  #compare(demand: Demand, now: number): Offer {
    const meets = ({ error }: Offer): boolean => error <= demand.spacing;
    this.capped = false;
    const offers = demand.methods.flatMap((method) => this.#offerOf(method, demand) ?? []);
    const best = offers.reduce((a, b) => ((meets(a) === meets(b) ? b.score < a.score : meets(b)) ? b : a));
    const held = offers.find(({ method }) => method === this.#choice?.method);
    if (!held) return best;
    const isRecent = now - this.#changedAt < (this.#budget.isBlind ? BLIND_HOLD : HOLD);
    const margin = isRecent ? URGENT : meets(best) && !meets(held) ? 0 : MARGIN;
    return held.score > margin * best.score ? best : held;
  }

  /** Null if the budget pays for no count of it that looks as good as the floor. */
  #offerOf(name: MethodName, demand: Demand): Offer | null {
    const { methods, fewest, most, spacing } = demand;
    const method = METHODS[name];
    const budget = this.#budget;
    const affordable = firstOf(fewest, most + 1, (draws) => !budget.pays(method, draws)) - 1;
    this.capped ||= affordable < most;
    if (affordable < fewest && name !== methods[0]) return null;

    const errorAt = (draws: number): number => errorOf(method, draws, this.#peaks);
    const scoreAt = (draws: number): number =>
      Math.max(errorAt(draws), spacing) * budget.costOf(method, draws) ** COST_WEIGHT;
    const top = Math.max(affordable, fewest);
    const draws =
      errorAt(top) <= spacing
        ? firstOf(fewest, top, (count) => errorAt(count) <= spacing)
        : firstOf(fewest, top, (count) => scoreAt(count) <= scoreAt(count + 1));
    const error = errorAt(draws);
    return this.#beatsFloor(name, error, this.#peaks, demand)
      ? { method: name, draws, error, score: scoreAt(draws) }
      : null;
  }

  #beatsFloor(name: MethodName, error: number, streaks: Streaks, { methods, fewest, spacing }: Demand): boolean {
    return name === methods[0] || error <= spacing || error <= errorOf(METHODS[methods[0]], fewest, streaks);
  }

  #followPeaks(streaks: Streaks, kept: number): void {
    const peaks = this.#peaks;
    peaks.world = Math.max(streaks.world, kept * peaks.world);
    peaks.movers = Math.max(streaks.movers, kept * peaks.movers);
    peaks.moversWithoutVectors = Math.max(streaks.moversWithoutVectors, kept * peaks.moversWithoutVectors);
    peaks.lighting = Math.max(streaks.lighting, kept * peaks.lighting);
    peaks.shadows = Math.max(streaks.shadows, kept * peaks.shadows);
  }
}

/** The first count from `low` on that passes a test which all higher ones pass too, or else `high`. */
function firstOf(low: number, high: number, passes: (count: number) => boolean): number {
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
