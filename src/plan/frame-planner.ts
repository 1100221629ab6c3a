import { exposureFor, mostSubframes } from '../time/settings.js';
import { Budget } from './budget.js';
import { MethodChooser } from './method-chooser.js';
import { type MethodName, METHODS, type Streaks } from './methods.js';
import type { Limit, Plan, Work } from './plan.js';
import { Schedule } from './schedule.js';
import type { PlanSettings } from './settings.js';

/** What the planner is told about a frame. */
export interface FrameFacts {
  readonly time: number;
  readonly delta: number;
  readonly cut: boolean;
  /** The wall clock at the start of the pass's frame, in milliseconds. */
  readonly now: number;
  /** In pixels during `delta`, if it is known. */
  readonly motion: Streaks | undefined;
  /** Those that are usable in this frame, in the table's order. One draw of the first is the floor. */
  readonly methods: readonly MethodName[];
  /** The draws that memory allows. */
  readonly mostDraws: number;
  /** The viewport's area. */
  readonly pixels: number;
  /** Whether the samples stand in the middles of their slices, as they do wherever a smear is usable. */
  readonly centered?: boolean;
  /** The draws that no budget takes away, if the motion needs them, for a host that cannot smear one. Default 1. */
  readonly floor?: number;
}

/** Pixels. It keeps errors finite for a point that passes through the camera. */
const LONGEST_STREAK = 1e6;
/** Keeps a rounding error from adding a draw to a whole number. */
const ROUNDING = 1 + 1e-9;

/** Whether `motion` pixels in `delta` seconds leave more than a sharp frame. */
export function needsBlur(settings: PlanSettings, delta: number, motion: number, smeared: boolean): boolean {
  const streak = (motion * exposureFor(settings, delta)) / delta;
  if (settings.subframes !== 'auto') return streak > 0 && (settings.subframes > 1 || smeared);
  return streak > (settings.minSubframes > 1 ? 0 : settings.spacing);
}

/** Chooses each frame's method and samples, from its motion and from what earlier frames cost. */
export class FramePlanner {
  readonly #budget = new Budget();
  readonly #chooser = new MethodChooser(this.#budget);
  readonly #schedule: Schedule;
  readonly #streaks = { world: 0, movers: 0, moversWithoutVectors: 0, lighting: 0, shadows: 0 };

  constructor(owner: string) {
    this.#schedule = new Schedule(owner);
  }

  plan(settings: PlanSettings, facts: FrameFacts): Plan {
    const { subframes, minSubframes, maxSubframes } = settings;
    const spacing = settings.spacing * ROUNDING;
    const { time, cut, now, methods, mostDraws } = facts;
    const chooser = this.#chooser;
    this.#budget.begin(subframes === 'auto' ? settings.budget : Infinity, now, facts.pixels);
    let exposure = cut ? 0 : exposureFor(settings, facts.delta);
    let limitedBy: Limit | null = cut ? 'cut' : null;
    let method: MethodName = methods.every(isLayered) ? 'accumulateMovers' : 'accumulate';
    let count = 1;
    let wanted = 1;
    let fewest = minSubframes;
    let spent = false;

    if (exposure !== 0 && subframes !== 'auto') {
      method = methods[0];
      count = wanted = Math.min(subframes, mostDraws);
      if (count < subframes) limitedBy = 'memory';
    } else if (exposure !== 0 && this.#measureStreaks(settings, facts, exposure) > (minSubframes > 1 ? 0 : spacing)) {
      const most = Math.min(maxSubframes, mostDraws);
      const streaks = this.#streaks;
      // An unlimited budget converges on the true picture, so it smears as many draws as would be needed without smears.
      const converges = settings.budget === Infinity && METHODS[methods[0]].smeared;
      const floor = converges
        ? Math.ceil(longestOf(streaks) / spacing)
        : Math.min(facts.floor ?? 1, Math.ceil(streaks.movers / spacing));
      fewest = Math.min(Math.max(minSubframes, floor), most);
      const usable = converges ? methods.filter((name) => METHODS[name].smeared) : methods;
      const choice = chooser.choose({ streaks, methods: usable, fewest, most, spacing }, now);
      method = choice.method;
      count = wanted = choice.draws;
      spent = method !== methods[0] || count > fewest;
      if (chooser.error > spacing) {
        limitedBy =
          count === maxSubframes ? 'maxSubframes' : count === most ? 'memory' : chooser.capped ? 'budget' : null;
        wanted = Math.ceil((count * chooser.error) / spacing);
      }
      if (limitedBy && !METHODS[methods[0]].smeared && settings.exposure === null && !settings.keepShutter) {
        exposure *= count / wanted;
        wanted = count;
      }
    }

    this.#budget.take(METHODS[method], count, spent);
    const fillsSlices = METHODS[method].smeared;
    const centered = count > 1 && (facts.centered ?? METHODS[methods[0]].smeared);
    const samples = this.#schedule.samplesFor(settings, { time, exposure, count, wanted, fillsSlices, centered });
    const whole = this.#schedule.wholeFor(settings, time, exposure);
    return { method, count, fewest, samples, whole, exposure, budget: this.#budget.milliseconds, limitedBy };
  }

  /** An earlier frame took from `least` to `most` milliseconds. */
  readonly record = (work: Work, least: number, most: number): void => this.#budget.record(work, least, most);

  /** The driver drew a frame sharp, without a plan. Such frames show the display's pace. */
  rest(now: number): void {
    this.#budget.rest(now);
  }

  /** Works out how far things move during `exposure`, and returns the longest streak. */
  #measureStreaks(settings: PlanSettings, { motion, delta }: FrameFacts, exposure: number): number {
    const streaks = this.#streaks;
    const scale = exposure / delta;
    const longest = motion ? longestOf(motion) : Infinity;
    // Without a speed, take the streak that the usual count of plain draws would cover.
    const known = delta === 0 ? undefined : motion;
    const guess = longest === 0 ? 0 : mostSubframes(settings) * settings.spacing;
    streaks.world = known ? scaled(known.world, scale) : 0;
    streaks.movers = known ? scaled(known.movers, scale) : guess;
    streaks.moversWithoutVectors = known ? scaled(known.moversWithoutVectors, scale) : 0;
    streaks.lighting = known ? scaled(known.lighting, scale) : 0;
    streaks.shadows = known ? scaled(known.shadows, scale) : 0;
    return longestOf(streaks);
  }
}

function isLayered(name: MethodName): boolean {
  return METHODS[name].layered;
}

function scaled(pixels: number, scale: number): number {
  return Math.min(pixels * scale, LONGEST_STREAK);
}

function longestOf({ world, movers, moversWithoutVectors, lighting, shadows }: Streaks): number {
  return Math.max(world, movers, moversWithoutVectors, lighting, shadows);
}
