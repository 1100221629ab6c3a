import { spreadOrder } from '../time/order.js';
import { keySubframe, openingOffset, subframeOffset } from '../time/sample-times.js';
import { MAX_SUBFRAMES, type ShutterSettings } from '../time/settings.js';
import { fillWeights } from '../time/weights.js';
import type { Sample } from './plan.js';

/** An exposure, and how it is sampled. */
export interface Sampling {
  readonly time: number;
  readonly exposure: number;
  readonly count: number;
  /** The count that would show no separate copies. */
  readonly wanted: number;
  /** Whether each sample stands in the middle of its slice, and serves for all of it. */
  readonly fillsSlices: boolean;
  /** Whether they stand there anyway, so that the picture does not shift when the method changes to one that does. */
  readonly centered: boolean;
}

const weights = new Float64Array(2 * MAX_SUBFRAMES);

/** Says when the samples of a frame are, what they weigh, and in which order they are drawn. */
export class Schedule {
  readonly #owner: string;
  readonly #samples: Sample[] = [];
  readonly #whole: Sample = {
    index: 0,
    time: 0,
    before: 0,
    after: 0,
    weight: 1,
    weightSlope: 0,
    key: true,
    last: true,
  };

  constructor(owner: string) {
    this.#owner = owner;
  }

  samplesFor({ phase, curve, subframes }: ShutterSettings, sampling: Sampling): Sample[] {
    const { time, exposure, count, wanted, fillsSlices, centered } = sampling;
    const key = keySubframe(phase, count);
    // The frame itself is first and the rest fill the shutter evenly, so that the frame can end after any of them.
    const order = subframes === 'auto' && !fillsSlices ? spreadOrder(count) : null;
    // The samples span what the wanted count's would, so that the smear's centre does not move with the count.
    const stretch = count > 1 && phase !== 'center' ? (1 - 1 / wanted) / (1 - 1 / count) : 1;
    const halfSlice = fillsSlices ? exposure / (2 * count) : 0;
    fillWeights(this.#owner, weights, curve, fillsSlices ? 2 * count : count);

    for (let step = 0; step < count; step++) {
      const index = !order ? step : phase === 'start' ? order[step] : (key - order[step] + count) % count;
      const offset =
        fillsSlices || centered
          ? openingOffset(phase) + (index + 0.5) / count
          : stretch * subframeOffset(phase, index, count);
      const sample = (this.#samples[step] ??= {} as Sample);
      sample.index = index;
      sample.time = time + exposure * offset;
      sample.before = sample.time - halfSlice;
      sample.after = sample.time + halfSlice;
      sample.weight = fillsSlices ? weights[2 * index] + weights[2 * index + 1] : weights[index];
      sample.weightSlope = fillsSlices ? slopeOf(weights[2 * index], weights[2 * index + 1]) : 0;
      sample.key = index === key;
      sample.last = step === count - 1;
    }
    return this.#samples.slice(0, count);
  }

  /** The one sample that stands for all of the exposure. */
  wholeFor({ phase, curve }: ShutterSettings, time: number, exposure: number): Sample {
    const whole = this.#whole;
    whole.before = time + exposure * openingOffset(phase);
    whole.time = whole.before + exposure / 2;
    whole.after = whole.before + exposure;
    whole.weightSlope = typeof curve === 'function' ? slopeOf(curve(0.25), curve(0.75)) : 0;
    return whole;
  }
}

/** A sample's `weightSlope`, from the weights of the halves of its slice. */
function slopeOf(first: number, second: number): number {
  return Math.min(Math.max((2 * (second - first)) / (first + second) || 0, -1), 1);
}
