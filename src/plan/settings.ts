import { between, BOOLEAN, either, oneOf } from '../checks.js';
import { ZanzoError } from '../errors.js';
import type { Schema } from '../options.js';
import { SHUTTER_SCHEMA, type ShutterSettings, SUBFRAME_COUNT } from '../time/settings.js';

/** Those that are not the shutter's apply under `subframes: 'auto'`. */
export interface PlanSettings extends ShutterSettings {
  /**
   * Milliseconds that a frame of the pass may take. `Infinity` switches measuring off. Default `'auto'`, which follows
   * the display's frame interval.
   */
  budget: number | 'auto';
  /** The most pixels between two copies of a moving point. Default 2. */
  spacing: number;
  /** The fewest sub-frames of a frame that has motion, whatever the budget. Default 1. */
  minSubframes: number;
  /** Default 64. */
  maxSubframes: number;
  /** When a count without smears is capped, keeps the shutter and lets copies show, in place of shortening it. Default false. */
  keepShutter: boolean;
  /** False leaves the context's one timer query to a profiler, and times frames by fences. Default true. */
  timerQueries: boolean;
}

export const PLAN_SCHEMA: Required<Schema<PlanSettings>> = {
  fields: {
    ...SHUTTER_SCHEMA.fields,
    budget: ['auto', either(between(0.1, 10_000, 'milliseconds'), oneOf(Infinity, 'auto'))],
    spacing: [2, between(0.1, 1000, 'pixels')],
    minSubframes: [1, SUBFRAME_COUNT],
    maxSubframes: [64, SUBFRAME_COUNT],
    keepShutter: [false, BOOLEAN],
    timerQueries: [true, BOOLEAN],
  },
  reconcile(owner, next, changes) {
    SHUTTER_SCHEMA.reconcile(owner, next, changes);
    const { minSubframes: min, maxSubframes: max } = next;
    if (min > max) throw new ZanzoError('bad-option', `${owner}: minSubframes is ${min}, above maxSubframes, ${max}.`);
  },
};
