import { between, wholeBetween } from '../checks.js';
import type { Schema } from '../options.js';
import { type Rgb, TINT } from '../stages/fade/settings.js';

export interface GhostSettings {
  /** How many copies follow the object, 0 to 64. Default 4. */
  count: number;
  /** Seconds from one copy to the next. Default 0.05. */
  spacing: number;
  /** Of the newest copy; it falls evenly toward 0 for the older ones. Default 0.5. */
  opacity: number;
  /** The copies' colour. Default null, the object's own. */
  tint: Rgb | null;
}

export const GHOST_FIELDS: Schema<GhostSettings>['fields'] = {
  count: [4, wholeBetween(0, 64)],
  spacing: [0.05, between(0, 10, 'seconds')],
  opacity: [0.5, between(0, 1)],
  tint: [null, TINT],
};

/** How many ghosts there are of an object that has been followed for some `seconds`. */
export function ghostsAfter({ count, spacing }: GhostSettings, seconds: number): number {
  return Math.min(count, Math.floor(seconds / spacing) || 0);
}

/** The uniforms of glsl/ghost.frag that give ghost `index` its look. The newest is 1. */
export function lookOfGhost(
  { count, opacity, tint }: GhostSettings,
  index: number,
): { tint: number[]; opacity: number } {
  return { tint: tint ? [...tint, 1] : [0, 0, 0, 0], opacity: opacity * (1 - (index - 1) / count) };
}
