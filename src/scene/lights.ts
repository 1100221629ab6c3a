import { mat4, type ReadonlyVec3, vec3 } from 'gl-matrix';
import type { Instant } from './instant.js';
import { type Light, type View, viewHeightAt } from './scene-graph.js';
import type { TrackedObject } from './tracked-object.js';
import type { TrackedScene } from './tracked-scene.js';

/** A sun's shadows are taken to fall this share of its map's width from their casters, whose heights are not known. */
const SHADOW_REACH = 0.25;

const place: vec3 = [0, 0, 0];
const aimThen: vec3 = [0, 0, 0];
const aimNow: vec3 = [0, 0, 0];

/**
 * What the lights ask of a frame. A shadow's edge is a few texels of its map wide, and copies that lie no farther apart
 * merge. So the motion of shadows is counted in edges, each of which takes one draw.
 */
export class Lights<T extends object> {
  readonly #scene: TrackedScene<T>;
  /** The first `#count` cast shadows. The rest wait to be used again. */
  readonly #lights: Light<T>[] = [];
  #count = 0;
  #radians = 0;
  #edges = 0;

  constructor(scene: TrackedScene<T>) {
    this.#scene = scene;
  }

  clear(): void {
    this.#count = this.#radians = this.#edges = 0;
  }

  /** Returns whether the light or its target moves. */
  add(tracked: TrackedObject<T>, then: Instant<T>, now: Instant<T>): boolean {
    const light = (this.#lights[this.#count] ??= {
      directional: false,
      target: null,
      shadowEdge: Infinity,
      ...now.camera,
    });
    this.#scene.graph.describeLight?.(light, tracked.object);
    if (light.shadowEdge < Infinity) this.#count++;
    if (!light.target) return tracked.movesInWorld;
    const target = this.#scene.follow(light.target);
    const turn = vec3.distance(aim(aimThen, tracked, target, then), aim(aimNow, tracked, target, now));
    if (light.directional) this.#edges = Math.max(this.#edges, (turn * SHADOW_REACH) / light.shadowEdge);
    else this.#radians = Math.max(this.#radians, turn);
    return tracked.movesInWorld || target.movesInWorld;
  }

  /** How far the beams of spotlights and the shadows of suns turn between the two instants, in pixels. */
  turn({ height, pixelsPerDraw }: View<T>): number {
    return this.#radians * height + this.#edges * pixelsPerDraw;
  }

  /** The world width of the sharpest edge that a caster at `point` throws. Infinity if it throws none. */
  edgeWidthAt(point: ReadonlyVec3): number {
    let width = Infinity;
    for (let index = 0; index < this.#count; index++)
      width = Math.min(width, this.#lights[index].shadowEdge * viewHeightAt(this.#lights[index], point));
    return width;
  }
}

function aim<T>(out: vec3, light: TrackedObject<T>, target: TrackedObject<T>, instant: Instant<T>): vec3 {
  mat4.getTranslation(out, instant.worldOf(target));
  return vec3.normalize(out, vec3.subtract(out, out, mat4.getTranslation(place, instant.worldOf(light))));
}
