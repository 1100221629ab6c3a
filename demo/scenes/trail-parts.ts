import type { Rgb } from 'zanzo';

// What the scenes with trails and ghosts have in common.

export const BLUE: Rgb = [0.2, 0.45, 1];

/** Seconds in which the comet comes round, and draws over its old trail. */
export const COMET_LAP = Math.PI;
