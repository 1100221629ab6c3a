import { oneOf } from '../checks.js';
import { ENCODING_FIELDS, type EncodingSettings } from '../gl/output/encoding.js';
import { REVERSED_Z_FIELD, type ReversedZSetting, SCENE_FIELDS, type SceneSettings } from '../gl/offscreen/settings.js';
import type { InBetweens } from './in-betweens.js';
import type { Schema } from '../options.js';
import { ADAPTIVE_SCHEMA, type AdaptiveSettings, type ShutterSettings } from '../time/settings.js';
import { reconstructors } from './reconstruction.js';

export type Accumulation = 'batched' | 'average' | 'additive';
export type AccumulationFormat = 'auto' | 'rgb565' | 'rgba8' | 'rgba16f' | 'rgba32f';

export interface SumSettings extends EncodingSettings {
  /**
   * `'batched'` (default, the fastest) sums several sub-frames in one pass. `'average'` mixes each in at opacity 1,
   * 1/2, 1/3 …, and `'additive'` adds each at 1/N.
   */
  accumulation: Accumulation;
  /** The format of the running sum. Default `'auto'`: within 1 level of the exact mean at every count. */
  format: AccumulationFormat;
  /** `'replace'` (default) overwrites the viewport. `'over'` lays the scene over what is there. */
  composite: 'replace' | 'over';
}

export interface MotionBlurSettings
  extends ShutterSettings, AdaptiveSettings, SumSettings, SceneSettings, ReversedZSetting {
  /** Fills in the instants between the draws. Default null: the pass is exact. */
  inBetweens: InBetweens | null;
}

export type MotionBlurOptions = Partial<MotionBlurSettings>;

export const MOTION_BLUR_SCHEMA: Schema<MotionBlurSettings> = {
  fields: {
    ...ADAPTIVE_SCHEMA.fields,
    inBetweens: [
      null,
      { allowed: 'an InBetweens, or null', accepts: (value) => value === null || reconstructors.has(value as object) },
    ],
    accumulation: ['batched', oneOf('batched', 'average', 'additive')],
    format: ['auto', oneOf('auto', 'rgb565', 'rgba8', 'rgba16f', 'rgba32f')],
    ...ENCODING_FIELDS,
    composite: ['replace', oneOf('replace', 'over')],
    ...SCENE_FIELDS,
    ...REVERSED_Z_FIELD,
  },
  reconcile: ADAPTIVE_SCHEMA.reconcile,
};
