import { REVERSED_Z_FIELD, type ReversedZSetting } from '../depth/setting.js';
import { SCENE_FIELDS, type SceneSettings } from '../gl/offscreen/settings.js';
import { ENCODING_FIELDS, type EncodingSettings } from '../gl/output/encoding.js';
import type { Schema } from '../options.js';
import { PLAN_SCHEMA, type PlanSettings } from '../plan/settings.js';
import { ACCUMULATION_FIELDS, type AccumulationSettings } from '../stages/accumulate/settings.js';
import type { InBetweens } from './in-betweens.js';

export interface MotionBlurSettings
  extends PlanSettings, AccumulationSettings, EncodingSettings, SceneSettings, ReversedZSetting {
  /** Fills in the instants between the draws. Default null: the pass is exact. */
  inBetweens: InBetweens | null;
}

export type MotionBlurOptions = Partial<MotionBlurSettings>;

export const MOTION_BLUR_SCHEMA: Schema<MotionBlurSettings> = {
  fields: {
    ...PLAN_SCHEMA.fields,
    inBetweens: [
      null,
      {
        allowed: 'an InBetweens, or null',
        // Not instanceof, which would bring that class into a game that does not use it.
        accepts: (value) => value === null || (value as Partial<InBetweens>).makeStage !== undefined,
      },
    ],
    ...ACCUMULATION_FIELDS,
    ...ENCODING_FIELDS,
    ...SCENE_FIELDS,
    ...REVERSED_Z_FIELD,
  },
  reconcile: PLAN_SCHEMA.reconcile,
};
