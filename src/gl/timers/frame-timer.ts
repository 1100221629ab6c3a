import type { Resources } from '../resources.js';
import { FenceTimer } from './fence-timer.js';
import { QueryTimer } from './query-timer.js';
import { MethodPlanner } from '../../plan/method-chooser.js';
import type { AdaptiveSettings } from '../../time/settings.js';

export type Timer = 'query' | 'fence';

/** Holds frames to a budget: measures them, plans from what it measured, and keeps a deadline on the CPU. */
export class Governor {
  /** How the last frame was timed, and the middle of the latest measurement in milliseconds. */
  timer: Timer | null = null;
  cost = NaN;
  readonly #resources: Resources;
  readonly #planner = new MethodPlanner();
  readonly #queries: QueryTimer;
  readonly #fences: FenceTimer;
  #budget = Infinity;
  #startedAt = 0;
  #objectsMade = 0;
  #warm = false;

  constructor(resources: Resources) {
    this.#resources = resources;
    this.#queries = new QueryTimer(resources, this.#record);
    this.#fences = new FenceTimer(resources, this.#record);
    resources.onLoss(() => (this.#warm = false));
  }

  /** Whether the frame that was planned last should use in-betweens. */
  get slices(): boolean {
    return this.#planner.slices;
  }

  /** The draws that `budget` pays for. Infinity switches all measuring off. See `MethodPlanner.plan`. */
  plan(budget: number, wanted: number, slicesWanted: number, mostDraws: number): number {
    this.#budget = budget;
    if (budget !== Infinity) this.#queries.collect();
    return this.#planner.plan(budget, wanted, slicesWanted, mostDraws);
  }

  begin({ timerQueries }: AdaptiveSettings): void {
    this.timer = null;
    if (this.#budget === Infinity) return;
    this.timer = timerQueries && this.#queries.begin() ? 'query' : 'fence';
    if (this.timer === 'fence') this.#fences.begin();
    this.#objectsMade = this.#resources.objectsMade;
    this.#startedAt = performance.now();
  }

  /** Whether one more sub-frame like the `drawn` so far would take the CPU past the budget. */
  pastDeadline(drawn: number): boolean {
    if (!this.timer || !this.#steady) return false;
    return ((performance.now() - this.#startedAt) * (drawn + 1)) / drawn > this.#budget;
  }

  /** `drawn` is 0 for a frame that failed. */
  end(drawn: number): void {
    if (!this.timer) return;
    const timer = this.timer === 'query' ? this.#queries : this.#fences;
    // The tag's sign tells the method, when the measurement comes back.
    timer.end(this.#steady ? (this.slices ? -drawn : drawn) : 0, performance.now() - this.#startedAt);
    this.#warm = true;
  }

  /** A frame that compiles shaders, the game's first or any of the pass's, says nothing about the next. */
  get #steady(): boolean {
    return this.#warm && this.#objectsMade === this.#resources.objectsMade;
  }

  readonly #record = (tag: number, least: number, most: number): void => {
    this.cost = (least + most) / 2;
    if (this.#budget !== Infinity) this.#planner.record(this.#budget, tag < 0, Math.abs(tag), least, most);
  };
}
