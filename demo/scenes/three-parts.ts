import { choice } from '../app/controls.js';
import { exposureControl } from './blur-parts.js';

// What the scenes of three.js and React Three Fiber have in common.

export const THREE_CONTROLS = {
  exposure: exposureControl(30),
  effect: choice('none', ['none', 'trails', 'ghosts']),
};

/** In seconds. A pass needs a few frames to tell that a thing travels, and has not jumped. */
export const threeHistory = ({ effect }: { effect: string }): number => (effect === 'none' ? 0.05 : 0.2);
