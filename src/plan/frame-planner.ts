import { exposureFor, mostSubframes } from '../time/settings.js';
import { MethodChooser, slicesFor, UNMARKED_SPACING } from './method-chooser.js';
import type { Limit, Plan, Work } from './plan.js';
import { Schedule } from './schedule.js';
import type { PlanSettings } from './settings.js';

/** What the planner is told about a frame. Motion is in pixels during `delta`. */
export interface FrameFacts {
  readonly time: number;
  readonly delta: number;
  readonly cut: boolean;
  readonly motion?: number;
  readonly unmarkedMotion?: number;
  /** The instants that can be reconstructed from one draw, or 0 for none, and whether that would start without a freeze. */
  readonly instants: number;
  readonly ready: boolean;
}

/** In-betweens keep their shutter until their instants lie this many times `spacing` apart. */
const WIDEST_STEP = 4;

/** Whether `motion` pixels in `delta` seconds leave more than a sharp frame. */
export function needsBlur(settings: PlanSettings, delta: number, motion: number, inBetweens: boolean): boolean {
  const smear = (motion * exposureFor(settings, delta)) / delta;
  if (settings.subframes !== 'auto') return smear > 0 && (settings.subframes > 1 || inBetweens);
  return smear > (settings.minSubframes > 1 ? 0 : settings.spacing);
}

/** Chooses each frame's method and samples, from its motion and from what earlier frames cost. */
export class FramePlanner {
  readonly #chooser = new MethodChooser();
  readonly #schedule: Schedule;
  #budget = Infinity;

  constructor(owner: string) {
    this.#schedule = new Schedule(owner);
  }

  plan(settings: PlanSettings, frame: FrameFacts): Plan {
    const { spacing, minSubframes, maxSubframes } = settings;
    const { time, delta, cut, motion, unmarkedMotion = 0, instants } = frame;
    const auto = settings.subframes === 'auto';
    const budget = (this.#budget = auto ? settings.budget : Infinity);
    let exposure = cut ? 0 : exposureFor(settings, delta);
    let limitedBy: Limit | null = cut ? 'cut' : null;

    let wanted = exposure === 0 || (auto && motion === 0) ? 1 : mostSubframes(settings);
    if (auto && exposure !== 0 && motion !== 0) {
      if (motion !== undefined && delta !== 0) wanted = Math.ceil((motion * exposure) / delta / spacing);
      wanted = Math.max(wanted, minSubframes);
    }
    const unmarked = (unmarkedMotion * exposure) / delta / (UNMARKED_SPACING * spacing) || 0;
    const slicesWanted = Math.max(slicesFor(wanted, unmarked), minSubframes);
    // Without a budget, a frame waits for the shaders, so that pictures repeat.
    const usable = instants > 0 && (frame.ready || budget === Infinity);
    const affordable = this.#chooser.choose(budget, wanted, usable ? slicesWanted : Infinity, maxSubframes);
    const method = auto ? this.#chooser.method : instants > 0 && exposure !== 0 ? 'reconstruct' : 'accumulate';
    const fillsSlices = method === 'reconstruct';

    let count = auto && fillsSlices ? Math.ceil(slicesWanted) : wanted;
    const cap = Math.min(Math.max(affordable, minSubframes), maxSubframes);
    if (auto && cap < count) {
      count = cap;
      limitedBy = cap === maxSubframes ? 'maxSubframes' : 'budget';
    }
    const covered = (fillsSlices ? count * instants * WIDEST_STEP : count) / wanted;
    if (covered < 1 && settings.exposure === null && !settings.keepShutter) {
      exposure *= covered;
      wanted = count;
    }
    const samples = this.#schedule.samplesFor(settings, { time, exposure, count, wanted, fillsSlices });
    return { method, count, samples, exposure, budget, limitedBy };
  }

  /** An earlier frame took from `least` to `most` milliseconds. */
  readonly record = (work: Work, least: number, most: number): void => {
    if (this.#budget !== Infinity && work.draws > 0) this.#chooser.record(this.#budget, work, least, most);
  };
}
