import { CostModel, relativeCost } from './cost-model.js';
import { FramePace } from './frame-pace.js';
import type { Method } from './methods.js';
import type { Work } from './plan.js';

/** More work is taken up only if it is expected to leave this much room, and is kept until it has none. */
const TARGET_SHARE = 0.92;
/** Work that proved too dear is cut to this share at least. */
const BACK_OFF = 0.8;
/** Milliseconds until it is tried again. The wait doubles while that fails, so that trials drop few frames. */
const FIRST_WAIT = 5000;
const LONGEST_WAIT = 40_000;
/** A game that falls behind with the cheapest frames gets no more for this long. */
const OWN_FAULT_WAIT = 1500;
/** After a wait, the limit on work doubles in this time. */
const DOUBLING = 1500;
/** An overrun this soon after more work was taken up is that work's doing. Later it is the load's. */
const TRIAL = 500;
/** On a coarse clock estimates mislead, so work grows by this factor at most from one trial to the next. */
const BLIND_STEP = 2;
/** After this many frames of rest, the scene may be another. */
const LONG_REST = 600;

/** Says which frames the pass can afford: by their estimated cost, and by what has dropped frames of late. */
export class Budget {
  /** For the running frame. */
  milliseconds = Infinity;
  #costs = new CostModel();
  readonly #pace = new FramePace();
  #now = 0;
  #pixels = 0;
  #rested = 0;
  /** The last frame, and whether it was more than the cheapest. */
  #method: Method | null = null;
  #draws = 0;
  #spent = false;
  #auto = false;
  /** The most work that has been drawn since the last overrun, and when it was first drawn. */
  #peak = 0;
  #roseAt = -Infinity;
  /** A limit on `relativeCost`, which works where timers mislead, or the game's other work is what does not fit. */
  #limit = Infinity;
  #limitUntil = -Infinity;
  #wait = FIRST_WAIT;

  begin(setting: number | 'auto', now: number, pixels: number): void {
    this.#now = now;
    this.#pixels = pixels;
    this.#rested = 0;
    this.#auto = setting === 'auto';
    const behind = this.#pace.advance(now, this.#spent, this.#onTrial) && this.#auto;
    this.milliseconds = setting === 'auto' ? this.#pace.budget : setting;
    if (!this.#method || setting === Infinity) return;
    const fitting =
      this.#spent && !this.isBlind && this.milliseconds > 0
        ? this.milliseconds / this.costOf(this.#method, this.#draws)
        : 1;
    if (!behind && fitting >= 1) return;
    this.#peak = relativeCost(this.#method, this.#draws) * Math.min(fitting, BACK_OFF);
    if (behind || this.#onTrial) this.#backOff(this.#peak);
  }

  rest(now: number): void {
    this.#pace.noteReport();
    this.#pace.advance(now, this.#spent);
    this.#spent = false;
    if (++this.#rested === LONG_REST) this.#costs = new CostModel();
  }

  /** In milliseconds, or in draws where nothing is measured. */
  costOf(method: Method, draws: number): number {
    if (this.milliseconds === Infinity) return relativeCost(method, draws);
    return this.#costs.estimate(method, draws, this.#pixels);
  }

  pays(method: Method, draws: number): boolean {
    if (this.milliseconds === Infinity) return true;
    if (this.#auto && this.#pace.checking && (draws > 1 || method !== this.#method)) return false;
    let limit = this.#limit * 2 ** (Math.max(this.#now - this.#limitUntil, 0) / DOUBLING);
    if (this.#costs.coarse) limit = Math.min(limit, this.#peak * (this.#onTrial ? 1 : BLIND_STEP));
    if (relativeCost(method, draws) > limit) return false;
    const inUse = method === this.#method && draws <= this.#draws;
    return (inUse && this.isBlind) || this.costOf(method, draws) <= (inUse ? 1 : TARGET_SHARE) * this.milliseconds;
  }

  /** The running frame will draw this. `spent` says whether it is more than the cheapest. */
  take(method: Method, draws: number, spent: boolean): void {
    const work = relativeCost(method, draws);
    if (work > this.#peak) this.#roseAt = this.#now;
    this.#peak = Math.max(this.#peak, work);
    this.#method = method;
    this.#draws = draws;
    this.#spent = spent;
  }

  record(work: Work, least: number, most: number): void {
    this.#pace.noteReport();
    if (work.draws > 0) this.#costs.record(work, least, most);
  }

  /** Whether only dropped frames can tell that the work in use is too much. */
  get isBlind(): boolean {
    return this.#auto && this.#costs.coarse;
  }

  get #onTrial(): boolean {
    return this.#now - this.#roseAt < TRIAL;
  }

  #backOff(limit: number): void {
    const sinceLifted = this.#now - this.#limitUntil;
    if (this.#spent && sinceLifted > 0)
      this.#wait = sinceLifted < 2 * FIRST_WAIT ? Math.min(2 * this.#wait, LONGEST_WAIT) : FIRST_WAIT;
    this.#limit = limit;
    this.#limitUntil = Math.max(this.#limitUntil, this.#now + (this.#spent ? this.#wait : OWN_FAULT_WAIT));
    this.#roseAt = -Infinity;
  }
}
