import type { Camera, WebGLRenderer } from 'three';
import { type Drawable, isDrawable, isLight, isSolid, refracts, someMaterial } from './kinds.js';
import type { SceneMemory } from './scene-memory.js';

/** Sorts a scene's objects into those that one render serves for, and the rest. */
export class StillLayer {
  readonly #memory: SceneMemory;
  #layer = 0;

  constructor(memory: SceneMemory) {
    this.#memory = memory;
  }

  /** Returns false if the rest of the scene could change how `layer` looks in this frame, or needs to see it. */
  choose(layer: number, camera: Camera, { shadowMap }: WebGLRenderer): boolean {
    const memory = this.#memory;
    this.#layer = layer;
    if (memory.nodeOf(camera)?.viewMoves) return false;
    for (const { object } of memory.nodes) {
      if (isLight(object) && memory.lightMoves(object)) return false;
      if (!isDrawable(object) || this.has(object)) continue;
      if ((shadowMap.enabled && object.castShadow) || someMaterial(object, refracts)) return false;
    }
    return true;
  }

  readonly has = (object: Drawable): boolean =>
    object.layers.isEnabled(this.#layer) && isSolid(object) && this.#memory.nodeOf(object)?.movesItself === false;

  readonly lacks = (object: Drawable): boolean => !this.has(object);
}
