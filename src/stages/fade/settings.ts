import { between, either, numbers, oneOf, show } from '../../checks.js';
import { ZanzoError } from '../../errors.js';
import type { Schema } from '../../options.js';

export type Rgb = readonly [red: number, green: number, blue: number];
export type Rgba = readonly [red: number, green: number, blue: number, alpha: number];

export interface FadeSettings {
  /** Seconds in which a trail's difference from the background halves, 0 to 60. Default 0.1. */
  halfLife: number;
  /**
   * `'exponential'` (default); `'subtractive'`, a constant rate that ends a full-strength trail after two half-lives;
   * or `'brightening'`, which bleaches the trail toward white as it fades.
   */
  fade: 'exponential' | 'subtractive' | 'brightening';
  /** The colour of the trail, whatever the object's. Default null. */
  tint: Rgb | null;
  /** How `'feedback'` mode mixes the history with the new frame. Default `'behind'`, which keeps a moving object whole. */
  mix: 'behind' | 'blend' | 'lighten' | 'darken' | 'add';
}

export const TINT = either(numbers(3, between(0, 1)), oneOf(null));

export const FADE_SCHEMA: Schema<FadeSettings> = {
  fields: {
    halfLife: [0.1, between(0, 60, 'seconds')],
    fade: ['exponential', oneOf('exponential', 'subtractive', 'brightening')],
    tint: [null, TINT],
    mix: ['behind', oneOf('behind', 'blend', 'lighten', 'darken', 'add')],
  },
  reconcile(owner, { tint, fade }) {
    if (tint && fade === 'brightening') {
      throw new ZanzoError('bad-option', `${owner}: tint is ${show(tint)}. With fade 'brightening' it must be null.`);
    }
  },
};
