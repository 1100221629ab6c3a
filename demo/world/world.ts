import type { mat4 } from 'gl-matrix';
import type { MovingBox } from 'zanzo';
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

/** Every mesh fits in the unit cube. */
export function boxOf(actor: Actor): MovingBox {
  return { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5], matrixAt: (out, time) => actor.pose(out, time) };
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
