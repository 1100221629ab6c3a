import { slicesFor, UNMARKED_SPACING } from './method-chooser.js';
import { spreadOrder } from '../time/order.js';
import {
  type AdaptiveSettings,
  exposureFor,
  MAX_SUBFRAMES,
  mostSubframes,
  type ShutterSettings,
} from '../time/settings.js';
import { keySubframe, openingOffset, subframeOffset } from '../time/sample-times.js';
import { fillWeights } from '../time/weights.js';

export type Limit = 'budget' | 'maxSubframes' | 'deadline' | 'cut' | 'stop';

type Settings = ShutterSettings & AdaptiveSettings;

/** In-betweens keep their shutter until their instants lie this many times `spacing` apart. */
const WIDEST_STEP = 4;

function mayShorten({ exposure, keepShutter }: Settings): boolean {
  return exposure === null && !keepShutter;
}

/** How many sub-frames a frame has, when they are, and in which order they are drawn. One object, updated in place. */
export class Schedule {
  count = 1;
  /** The count that would show no separate copies. */
  wanted = 1;
  /** The same for in-betweens. It may have a fraction. */
  slicesWanted = 1;
  /** In seconds, negative while time runs backwards. */
  exposure = 0;
  limitedBy: Limit | null = null;
  /** The sub-frame that is nearest to the frame's own time. */
  key = 0;
  readonly #weights = new Float64Array(2 * MAX_SUBFRAMES);
  #slices = false;
  #phase: Settings['phase'] = 'end';
  #spread = false;
  #stretch = 1;

  /** Sets `wanted` and `exposure`. Follow it with `settle`. */
  request(settings: Settings, delta: number, motion: number | undefined, cut: boolean, unmarkedMotion = 0): void {
    this.exposure = cut ? 0 : exposureFor(settings, delta);
    this.limitedBy = cut ? 'cut' : null;
    this.wanted = this.exposure === 0 ? 1 : mostSubframes(settings);
    if (settings.subframes !== 'auto' || this.exposure === 0) return;

    if (motion === 0) this.wanted = 1;
    else if (motion === undefined || delta === 0) this.wanted = Math.max(this.wanted, settings.minSubframes);
    else this.wanted = Math.max(Math.ceil((motion * this.exposure) / delta / settings.spacing), settings.minSubframes);
    const unmarked = (unmarkedMotion * this.exposure) / delta / (UNMARKED_SPACING * settings.spacing) || 0;
    this.slicesWanted = Math.max(slicesFor(this.wanted, unmarked), settings.minSubframes);
  }

  /**
   * `affordable` is what the budget pays for. Given the `instants` that in-betweens make of a draw, each draw stands in
   * the middle of a slice of the exposure, and serves for all of it.
   */
  settle(owner: string, settings: Settings, affordable: number, instants = 0): void {
    const { wanted } = this;
    const auto = settings.subframes === 'auto';
    const slices = (this.#slices = instants > 0);
    const count = auto ? this.#limit(slices ? Math.ceil(this.slicesWanted) : wanted, settings, affordable) : wanted;
    const covered = (slices ? count * instants * WIDEST_STEP : count) / wanted;
    this.count = count;
    this.key = keySubframe(settings.phase, count);
    this.#phase = settings.phase;
    this.#spread = auto && !slices;
    this.#stretch = 1;
    if (covered < 1 && mayShorten(settings)) this.exposure *= covered;
    // The samples span what the full count's would, so that the smear's centre does not move with the count.
    else if (count > 1 && settings.phase !== 'center') this.#stretch = (1 - 1 / wanted) / (1 - 1 / count);
    fillWeights(owner, this.#weights, settings.curve, slices ? 2 * count : count);
  }

  #limit(wanted: number, { minSubframes, maxSubframes }: Settings, affordable: number): number {
    const cap = Math.min(Math.max(affordable, minSubframes), maxSubframes);
    if (cap < wanted) this.limitedBy = cap === maxSubframes ? 'maxSubframes' : 'budget';
    return Math.min(cap, wanted);
  }

  /** The sub-frame to draw at `step`. Under `'auto'` the frame itself is first, and the rest fill the shutter evenly. */
  indexAt(step: number): number {
    if (!this.#spread) return step;
    const away = spreadOrder(this.count)[step];
    return this.#phase === 'start' ? away : (this.key - away + this.count) % this.count;
  }

  /** Seconds from a sub-frame to the end of its slice. */
  get halfSlice(): number {
    return this.#slices ? this.exposure / (2 * this.count) : 0;
  }

  weightOf(index: number): number {
    return this.#slices ? this.#weights[2 * index] + this.#weights[2 * index + 1] : this.#weights[index];
  }

  /** By which share the shutter's weight rises from the middle of a slice to its end. */
  weightSlopeOf(index: number): number {
    const slope = (2 * (this.#weights[2 * index + 1] - this.#weights[2 * index])) / this.weightOf(index) || 0;
    return Math.min(Math.max(slope, -1), 1);
  }

  /** Seconds after the frame's time. */
  offsetOf(index: number): number {
    if (this.#slices) return this.exposure * (openingOffset(this.#phase) + (index + 0.5) / this.count);
    return this.exposure * this.#stretch * subframeOffset(this.#phase, index, this.count);
  }
}
