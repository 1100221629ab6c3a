import type { mat4 } from 'gl-matrix';
import type { Vertices } from './meshes.js';
import type { Pattern, Rgb } from './textures.js';

export interface Actor {
  readonly mesh: Vertices;
  readonly pattern: Pattern;
  readonly tint?: Rgb;
  readonly repeat?: readonly [number, number];
  /** Writes the model matrix at `time`. */
  pose(model: mat4, time: number): void;
}

/** Something to look at, which can be drawn as it is at any time. */
export interface World {
  readonly scenery: readonly Actor[];
  readonly movers: readonly Actor[];
  /** Point lights that every pixel loops over, to make a draw costly. */
  readonly lights?: number;
  /** Writes the view matrix at `time`. */
  camera(view: mat4, time: number): void;
}
