import { mat4, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { viewHeightAt } from './camera-pose.js';
import type { Instant } from './instant.js';
import { newMatrix } from './matrix.js';
import type { Light, View } from './scene-graph.js';
import type { TrackedScene } from './tracked-scene.js';

/** A sun's shadows are taken to fall this share of its map's width from their casters, whose heights are not known. */
const SHADOW_REACH = 0.25;

const world = newMatrix();
const place: vec3 = [0, 0, 0];
const aimThen: vec3 = [0, 0, 0];
const aimNow: vec3 = [0, 0, 0];

/**
 * What the lights ask of a frame. A shadow's edge is a few texels of its map wide, and copies that lie no farther apart
 * merge. So the motion of shadows is counted in edges, each of which takes one draw.
 */
export class Lights<T extends object> {
  readonly #scene: TrackedScene<T>;
  readonly #objects: T[] = [];
  readonly #lights: Light<T>[] = [];
  #count = 0;

  constructor(scene: TrackedScene<T>) {
    this.#scene = scene;
  }

  clear(): void {
    this.#count = 0;
  }

  /** Returns whether the light or its target moves. */
  add(object: T): boolean {
    this.#objects[this.#count] = object;
    const light = (this.#lights[this.#count++] ??= {
      directional: false,
      target: null,
      shadowEdge: Infinity,
      shadowCamera: { world, projection: world },
    });
    this.#scene.graph.describeLight?.(light, object);
    return this.#scene.movesInWorld(object) || (light.target !== null && this.#scene.movesInWorld(light.target));
  }

  /** How far the beams of spotlights and the shadows of suns turn between two instants, in pixels. */
  turn(then: Instant<T>, now: Instant<T>, { height, pixelsPerDraw }: View<T>): number {
    let radians = 0;
    let edges = 0;
    for (let index = 0; index < this.#count; index++) {
      const { directional, target, shadowEdge } = this.#lights[index];
      if (!target) continue;
      const light = this.#objects[index];
      const turn = vec3.distance(this.#aim(aimThen, light, target, then), this.#aim(aimNow, light, target, now));
      if (directional) edges = Math.max(edges, (turn * SHADOW_REACH) / shadowEdge);
      else radians = Math.max(radians, turn);
    }
    return radians * height + edges * pixelsPerDraw;
  }

  /** The world width of the sharpest edge that a caster at `point` throws. Infinity if it throws none. */
  edgeWidthAt(point: ReadonlyVec3): number {
    let width = Infinity;
    for (let index = 0; index < this.#count; index++) {
      const { shadowEdge, shadowCamera } = this.#lights[index];
      if (shadowEdge < Infinity) width = Math.min(width, shadowEdge * viewHeightAt(shadowCamera, point));
    }
    return width;
  }

  #aim(out: vec3, light: T, target: T, instant: Instant<T>): vec3 {
    mat4.getTranslation(out, this.#scene.worldAt(world, target, instant));
    mat4.getTranslation(place, this.#scene.worldAt(world, light, instant));
    return vec3.normalize(out, vec3.subtract(out, out, place));
  }
}
