import { validate, FINITE } from '../checks.js';
import { withOptions } from '../options.js';
import { checkFrame, type Frame } from './frame-clock.js';
import { exposureFor, mostSubframes, type Phase, SHUTTER_SCHEMA, type ShutterSettings } from './settings.js';

/** When the shutter opens, in exposures after the frame's time. */
export function openingOffset(phase: Phase): number {
  return phase === 'start' ? 0 : phase === 'center' ? -0.5 : -1;
}

/** When sub-frame `index` of `count` is drawn, in exposures after the frame's time. */
export function subframeOffset(phase: Phase, index: number, count: number): number {
  if (phase === 'start') return index / count;
  if (phase === 'center') return (index + 0.5) / count - 0.5;
  return (index + 1 - count) / count;
}

/** The sub-frame that is nearest to the frame's own time. */
export function keySubframe(phase: Phase, count: number): number {
  if (phase === 'start') return 0;
  return phase === 'center' ? count >> 1 : count - 1;
}

/** The times at which `MotionBlur` draws a frame with these settings, earliest first. `'auto'` counts as 8. */
export function subframeTimes(request: Required<Frame> & Partial<ShutterSettings>): number[] {
  checkFrame('subframeTimes', request);
  const { time, delta, ...options } = request;
  validate('subframeTimes', 'delta', delta, FINITE);
  const settings = withOptions('subframeTimes', SHUTTER_SCHEMA, options);
  const exposure = exposureFor(settings, delta);
  const count = exposure === 0 ? 1 : mostSubframes(settings);
  return Array.from({ length: count }, (_, index) => time + exposure * subframeOffset(settings.phase, index, count));
}
