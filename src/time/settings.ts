import { between, either, FUNCTION, oneOf, wholeBetween } from '../checks.js';
import { ZanzoError } from '../errors.js';
import type { Schema } from '../options.js';
import { fillWeights, type ShutterCurve } from './weights.js';

export const MAX_SUBFRAMES = 1024;
const SUBFRAMES_WITHOUT_MOTION = 8;

export type Phase = 'end' | 'center' | 'start';

export interface ExposureSettings {
  /** The open fraction of `delta`, 0 to 1. Default 0.5, a 180° shutter. Setting it clears `exposure`. */
  shutter: number;
  /** Seconds that the shutter stays open whatever `delta` is, in place of `shutter`. Default null. */
  exposure: number | null;
  /** Where the frame's `time` lies in the exposure. Default `'end'`: the last sub-frame is the frame itself. */
  phase: Phase;
}

export interface ShutterSettings extends ExposureSettings {
  /** How much light the shutter lets in over the exposure. Default `'box'`. */
  curve: ShutterCurve;
  /** Draws per frame, 1 to 1024. Default `'auto'`, which follows the frame's `motion` within `budget`. */
  subframes: number | 'auto';
}

export const SUBFRAME_COUNT = wholeBetween(1, MAX_SUBFRAMES);

export const EXPOSURE_SCHEMA: Required<Schema<ExposureSettings>> = {
  fields: {
    shutter: [0.5, between(0, 1)],
    exposure: [null, either(between(0, 10, 'seconds'), oneOf(null))],
    phase: ['end', oneOf('end', 'center', 'start')],
  },
  reconcile(owner, next, { shutter, exposure }) {
    if (shutter !== undefined && typeof exposure === 'number') {
      throw new ZanzoError('bad-option', `${owner}: shutter is ${shutter} and exposure is ${exposure}. Give only one.`);
    }
    if (shutter !== undefined) next.exposure = null;
  },
};

export const SHUTTER_SCHEMA: Required<Schema<ShutterSettings>> = {
  fields: {
    ...EXPOSURE_SCHEMA.fields,
    curve: ['box', either(oneOf('box', 'triangle'), FUNCTION)],
    subframes: ['auto', either(SUBFRAME_COUNT, oneOf('auto'))],
  },
  reconcile(owner, next, changes) {
    EXPOSURE_SCHEMA.reconcile(owner, next, changes);
    // A dry run, so that a bad curve is refused where it is set and not in a later frame.
    if (changes.curve ?? changes.subframes) fillWeights(owner, [], next.curve, mostSubframes(next));
  },
};

/** The exposure in seconds, negative while time runs backwards. */
export function exposureFor({ shutter, exposure }: ExposureSettings, delta: number): number {
  if (exposure === null) return shutter * delta;
  return delta < 0 ? -exposure : exposure;
}

/** The count of a frame in which time passes, when its motion is not known. */
export function mostSubframes({ shutter, exposure, subframes }: ShutterSettings): number {
  if ((exposure ?? shutter) === 0) return 1;
  return subframes === 'auto' ? SUBFRAMES_WITHOUT_MOTION : subframes;
}
