/** A count is taken up only if it is expected to leave this much room, and is kept until it has none. */
const TARGET_SHARE = 0.92;
/** What a frame costs besides its sub-frames, in sub-frames. */
const OVERHEAD = 0.3;
const WINDOW = 24;
/** Frames for which a measured overrun outweighs measurements that say nothing. */
const OVERRUN_MEMORY = 600;

/** Works out from the cost of earlier frames how many sub-frames a budget pays for. */
export class BudgetController {
  /** The cost of one sub-frame in the latest frames, newest first. */
  readonly #costs = new Float64Array(WINDOW);
  #known = 0;
  #affordable = 0;
  #sinceOverrun = Infinity;

  /** The typical milliseconds for a sub-frame of late, or NaN before three frames are measured. */
  get subframeCost(): number {
    const costs = this.#costs;
    if (this.#known < 3) return NaN;
    // The median of three: one slow frame is no reason to change.
    return Math.max(Math.min(costs[0], costs[1]), Math.min(Math.max(costs[0], costs[1]), costs[2]));
  }

  /** Starts over, from a guess of what a sub-frame costs. */
  restart(budget: number, subframeCost: number): void {
    this.#known = 0;
    this.#affordable = countFor(budget, subframeCost);
  }

  affordable(budget: number): number {
    // Until something is measured, a sub-frame is taken to cost a millisecond.
    return this.#affordable || Math.max(Math.floor(budget), 1);
  }

  /** A frame of `count` sub-frames took from `least` to `most` milliseconds. Fences give a range, and timers a point. */
  record(budget: number, count: number, least: number, most: number): void {
    const blind = least < budget && most > budget && most - least > budget / 2;
    this.#sinceOverrun = least > budget ? 0 : this.#sinceOverrun + 1;
    // The page was busy elsewhere while the GPU worked. That is not this pass's doing, and must not cost it its blur.
    if (blind && this.#sinceOverrun < OVERRUN_MEMORY) return;
    // A fence is reported late, so the truth lies toward the low end.
    const cost = least + (blind ? 0 : 0.35 * Math.min(most - least, budget));

    this.#costs.copyWithin(1, 0);
    this.#costs[0] = cost / (count + OVERHEAD);
    this.#known = Math.min(this.#known + 1, WINDOW);
    if (this.#known >= 3) this.#affordable = this.#choose(budget, this.affordable(budget), count);
  }

  #choose(budget: number, current: number, measuredCount: number): number {
    const limit = budget / (current + OVERHEAD);
    const typical = this.subframeCost;
    let highest = 0;
    let secondHighest = 0;
    let overruns = 0;
    for (let age = 0; age < this.#known; age++) {
      const cost = this.#costs[age];
      secondHighest = Math.max(secondHighest, Math.min(cost, highest));
      highest = Math.max(highest, cost);
      if (cost > limit) overruns++;
    }

    let next = current;
    if (typical > limit) next = countFor(budget, typical);
    else if (overruns >= 4) next = current - 1;
    // Far below the budget, three frames are evidence enough. Close to it, a whole window must agree.
    else if (typical < 0.6 * limit) next = Math.max(countFor(0.85 * budget, typical), current);
    if (next === current && this.#known === WINDOW) next = Math.max(countFor(budget, secondHighest), current);
    // A cost that was too small to measure says little about a much larger count.
    next = Math.max(Math.min(next, Math.max(4 * measuredCount, current)), 1);
    if (next < current) this.#known = 3;
    return next;
  }
}

export function countFor(budget: number, subframeCost: number): number {
  return Math.max(Math.floor((TARGET_SHARE * budget) / subframeCost - OVERHEAD), 1);
}
