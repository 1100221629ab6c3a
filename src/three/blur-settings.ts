import { BOOLEAN, either, FUNCTION, oneOf, wholeBetween } from '../checks.js';
import type { Schema } from '../options.js';
import { PLAN_SCHEMA, type PlanSettings } from '../plan/settings.js';
import type { PoseCallback } from '../scene/scene-graph.js';
import type { Phase } from '../time/settings.js';

export interface MotionBlurPassSettings extends Omit<PlanSettings, 'budget' | 'phase'> {
  /**
   * Milliseconds that a frame may take, for real sub-frames. `'auto'` follows the display, and `Infinity` times nothing.
   * Default null: the scene is rendered once, unless `pose`, `minSubframes` or `inBetweens: false` need more.
   */
  budget: number | 'auto' | null;
  /** Where the frame's time lies in the exposure. Default `'auto'`: `'center'` for one render, `'end'` for real sub-frames. */
  phase: Phase | 'auto';
  /** Whether renders are smeared along their velocities. Default `'auto'`: only under `subframes: 'auto'`. */
  inBetweens: boolean | 'auto';
  /** Poses the scene exactly, `offset` seconds from the frame. What it leaves alone is interpolated. Default null. */
  pose: PoseCallback | null;
  /** With a fixed count: the three.js layer whose objects are drawn once a frame while the camera, the lights and the shadows rest. Default null. */
  stillLayer: number | null;
}

const { fields, reconcile } = PLAN_SCHEMA;

export const BLUR_SCHEMA: Schema<MotionBlurPassSettings> = {
  fields: {
    ...fields,
    budget: [null, either(fields.budget[1], oneOf(null))],
    phase: ['auto', either(fields.phase[1], oneOf('auto'))],
    inBetweens: ['auto', either(BOOLEAN, oneOf('auto'))],
    pose: [null, either(FUNCTION, oneOf(null))],
    stillLayer: [null, either(wholeBetween(0, 31), oneOf(null))],
  },
  reconcile: reconcile as Schema<MotionBlurPassSettings>['reconcile'],
};

/** Whether the game asks for real sub-frames, or for something that only they can give. */
export function wantsSubframes(
  { budget, subframes, minSubframes, pose }: MotionBlurPassSettings,
  smears: boolean,
): boolean {
  return budget !== null || subframes !== 'auto' || minSubframes > 1 || pose !== null || !smears;
}

export function forOneRender(settings: MotionBlurPassSettings): PlanSettings {
  return { ...settings, subframes: 1, budget: Infinity, phase: settings.phase === 'auto' ? 'center' : settings.phase };
}

export function forSubframes(settings: MotionBlurPassSettings): PlanSettings {
  return { ...settings, budget: settings.budget ?? 'auto', phase: settings.phase === 'auto' ? 'end' : settings.phase };
}
