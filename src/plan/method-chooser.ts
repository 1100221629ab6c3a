import { BudgetController, countFor } from './budget.js';
import type { Method, Work } from './plan.js';

/** One draw with its in-betweens looks about as good as this many plain sub-frames. */
const DRAWS_SAVED = 6;
/** A draw needs a neighbour to show what it uncovers. */
const FEWEST_SLICES = 2;
/** By how much the other method must win, so that a close call does not flip on every frame. */
const MARGIN = 1.15;

/** What has no motion data is smeared a little with the surface behind it, so its copies may lie this many times `spacing` apart. */
export const UNMARKED_SPACING = 2;

/**
 * The draws that in-betweens need where plain accumulation needs `wanted`, and `unmarked` for what has no motion data.
 * Their errors come from what is uncovered, and grow far more slowly than the motion: this keeps them near 40 dB.
 */
export function slicesFor(wanted: number, unmarked = 0): number {
  return Math.max(Math.sqrt(wanted / DRAWS_SAVED), unmarked, FEWEST_SLICES);
}

/** Chooses between plain sub-frames and in-betweens by what they cost here, and plans the budget for the one chosen. */
export class MethodChooser {
  method: Method = 'accumulate';
  readonly #controller = new BudgetController();
  /** Milliseconds for a draw, and for reconstructing its slice. Only their sum can be measured. */
  #drawCost = NaN;
  #reconstructionCost = NaN;
  #justSwitched = false;

  /** Sets `method`, and returns the draws that `budget` pays for. `slicesWanted` is Infinity where in-betweens cannot be used. */
  choose(budget: number, wanted: number, slicesWanted: number, mostDraws: number): number {
    const drawCost = budget === Infinity ? 1 : this.#drawCost;
    const sliceCost = drawCost + ((budget !== Infinity && this.#reconstructionCost) || drawCost);
    const equalDraws = Math.min(wanted, Math.ceil(slicesWanted) * DRAWS_SAVED);
    const plainDraws = Math.min(equalDraws, mostDraws, countFor(budget, drawCost));
    const slicedDraws = Math.min(Math.ceil(slicesWanted), mostDraws, countFor(budget, sliceCost));
    const qualityGain = Math.min(slicedDraws / slicesWanted, 1) / (plainDraws / equalDraws);
    const gain = qualityGain === 1 ? (plainDraws * drawCost) / (slicedDraws * sliceCost) : qualityGain;
    const fits = budget === Infinity || sliceCost < budget;
    // Until a plain frame is measured the gain is NaN, so the pass starts plain.
    const sliced = this.method === 'reconstruct';
    const slices = wanted > slicesWanted && fits && gain > (sliced ? 1 / MARGIN : MARGIN);

    if (slices !== sliced && budget !== Infinity) this.#controller.restart(budget, slices ? sliceCost : drawCost);
    this.#justSwitched ||= slices && !sliced;
    this.method = slices ? 'reconstruct' : 'accumulate';
    return budget === Infinity ? Infinity : this.#controller.affordable(budget);
  }

  record(budget: number, { method, draws }: Work, least: number, most: number): void {
    if (method !== this.method) return;
    const slices = method === 'reconstruct';
    this.#controller.record(budget, draws, least, most);
    const cost = this.#controller.subframeCost;
    if (Number.isNaN(cost)) return;
    // Cheaper than the draw alone means that the load fell meanwhile. Blaming the reconstruction gets the draw measured again.
    if (slices && this.#justSwitched)
      this.#reconstructionCost = cost > 0.8 * this.#drawCost ? Math.max(cost - this.#drawCost, 0.01 * cost) : cost;
    this.#drawCost = slices ? Math.max(cost - this.#reconstructionCost, 0.1 * cost) : cost;
    this.#justSwitched = false;
  }
}
