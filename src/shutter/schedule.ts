import { spreadOrder } from './order.js';
import { type AdaptiveSettings, exposureFor, MAX_SUBFRAMES, mostSubframes, type ShutterSettings } from './settings.js';
import { keySubframe, subframeOffset } from './times.js';
import { fillWeights } from './weights.js';

export type Limit = 'budget' | 'maxSubframes' | 'deadline' | 'cut' | 'stop';

type Settings = ShutterSettings & AdaptiveSettings;

/** How many sub-frames a frame has, when they are, and in which order they are drawn. One object, updated in place. */
export class Schedule {
  count = 1;
  /** The count that would show no separate copies. */
  wanted = 1;
  /** In seconds, negative while time runs backwards. */
  exposure = 0;
  limitedBy: Limit | null = null;
  /** The sub-frame that is nearest to the frame's own time. */
  key = 0;
  readonly weights = new Float64Array(MAX_SUBFRAMES);
  #phase: Settings['phase'] = 'end';
  #spread = false;
  #stretch = 1;

  /** Sets `wanted` and `exposure`. Follow it with `settle`. */
  request(settings: Settings, delta: number, motion: number | undefined, cut: boolean): void {
    this.exposure = cut ? 0 : exposureFor(settings, delta);
    this.limitedBy = cut ? 'cut' : null;
    this.wanted = this.exposure === 0 ? 1 : mostSubframes(settings);
    if (settings.subframes !== 'auto' || this.exposure === 0) return;

    if (motion === 0) this.wanted = 1;
    else if (motion === undefined || delta === 0) this.wanted = Math.max(this.wanted, settings.minSubframes);
    else this.wanted = Math.max(Math.ceil((motion * this.exposure) / delta / settings.spacing), settings.minSubframes);
  }

  /** `affordable` is what the budget pays for. */
  settle(owner: string, settings: Settings, affordable: number): void {
    const { wanted } = this;
    this.#phase = settings.phase;
    this.#spread = settings.subframes === 'auto';
    this.#stretch = 1;
    this.count = wanted;
    const cap = Math.min(Math.max(affordable, settings.minSubframes), settings.maxSubframes);
    if (this.#spread && cap < wanted) {
      this.count = cap;
      this.limitedBy = cap === settings.maxSubframes ? 'maxSubframes' : 'budget';
      if (settings.exposure === null && !settings.keepShutter) this.exposure *= cap / wanted;
      // The samples span what the full count's would, so that the smear's centre does not move with the count.
      else if (cap > 1 && settings.phase !== 'center') this.#stretch = (1 - 1 / wanted) / (1 - 1 / cap);
    }
    this.key = keySubframe(settings.phase, this.count);
    fillWeights(owner, this.weights, settings.curve, this.count);
  }

  /** The sub-frame to draw at `step`. Under `'auto'` the frame itself is first, and the rest fill the shutter evenly. */
  indexAt(step: number): number {
    if (!this.#spread) return step;
    const away = spreadOrder(this.count)[step];
    return this.#phase === 'start' ? away : (this.key - away + this.count) % this.count;
  }

  /** Seconds after the frame's time. */
  offsetOf(index: number): number {
    return this.exposure * this.#stretch * subframeOffset(this.#phase, index, this.count);
  }
}
