import type { MotionBlurPassOptions } from 'zanzo/three';
import { choice, type Values } from '../app/controls.js';
import { BUDGET } from './blur-parts.js';

// What the scenes of three.js and React Three Fiber have in common. Both open with no options.

export const THREE_CONTROLS = {
  exposure: { ...choice('default', ['default', 0, 4, 8, 16, 30, 60, 100]), unit: 'ms' },
  effect: choice('none', ['none', 'trails', 'ghosts']),
};

export const OPTIONAL_BUDGET = { budget: { ...choice('none', ['none', ...BUDGET.budget.choices!]), unit: 'ms' } };

/** The default exposure is half a frame, which is faint on a fast display. */
export const LONG_EXPOSURE = {
  name: 'A longer exposure',
  left: ['Default exposure'],
  right: ['Exposure of 30 ms', { exposure: 30 }],
} as const;

/** Null is the default of both options. */
export function blurOptions(
  { exposure }: Values<typeof THREE_CONTROLS>,
  { budget }: Values<typeof OPTIONAL_BUDGET>,
): MotionBlurPassOptions {
  return { exposure: exposure === 'default' ? null : exposure / 1000, budget: budget === 'none' ? null : budget };
}

/** In seconds. A pass needs a few frames to tell that a thing travels, and has not jumped. */
export const threeHistory = ({ effect }: { effect: string }): number => (effect === 'none' ? 0.05 : 0.2);
