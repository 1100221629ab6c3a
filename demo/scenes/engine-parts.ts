import { choice } from '../app/controls.js';
import { BUDGET, exposureControl } from './blur-parts.js';

// What the engines' scenes have in common.

export const ENGINE_CONTROLS = {
  exposure: exposureControl(30),
  budget: BUDGET,
  effect: choice('none', ['none', 'trails', 'ghosts']),
};

/** In seconds. A pass needs a few frames to tell that a thing travels, and has not jumped. */
export const engineHistory = ({ effect }: { effect: string }): number => (effect === 'none' ? 0.05 : 0.2);
