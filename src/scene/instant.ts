import { mat4, type ReadonlyMat4 } from 'gl-matrix';
import { IDENTITY, multiplyAffine, newMatrix } from './matrix.js';
import { type CameraPose, Placement, type SceneGraph } from './scene-graph.js';
import type { TrackedObject } from './tracked-object.js';

const scratch = newMatrix();
const inverse = newMatrix();

/** Writes the matrix that takes what the camera shows `now` to where it shows it at the same pixels `then`. */
export function findCarry(out: mat4, now: CameraPose, then: CameraPose): mat4 {
  mat4.multiply(out, mat4.invert(inverse, then.projection) ?? IDENTITY, now.projection);
  // Only a change of the near or far plane would leave more in the last row.
  out[3] = out[7] = out[11] = 0;
  out[15] = 1;
  multiplyAffine(out, then.world, out);
  return mat4.multiply(out, out, mat4.invert(inverse, now.world) ?? IDENTITY);
}

/** Where the camera and the objects are at one time in the frame. It is worked out on demand, without posing the scene. */
export class Instant<T> {
  /** Seconds from the frame's own time. */
  offset = NaN;
  /** 1 for this frame, and 0 a frame before. */
  share = 1;
  readonly camera = { world: newMatrix(), projection: newMatrix() };
  readonly viewProjection = newMatrix();
  /** Takes pinned objects along with the camera. */
  readonly carry = newMatrix();
  readonly #graph: SceneGraph<T>;
  /** Its place in each object's `worlds`. */
  readonly #slot: number;
  readonly #stillWorld = newMatrix();
  #use = 0;

  constructor(graph: SceneGraph<T>, slot: number) {
    this.#graph = graph;
    this.#slot = slot;
  }

  begin(offset: number, share: number): void {
    this.offset = offset;
    this.share = share;
    this.#use++;
  }

  /** Takes a mover's world matrix from the engine, in a scene that is posed at this time. */
  capture(tracked: TrackedObject<T>): void {
    mat4.copy(this.#claim(tracked), this.#graph.worldMatrix(tracked.object, scratch));
  }

  placeCamera(camera: TrackedObject<T> | null, projection: ReadonlyMat4): void {
    const { world } = this.camera;
    mat4.copy(this.camera.projection, projection);
    mat4.copy(world, camera ? this.worldOf(camera) : IDENTITY);
    const view = this.#graph.viewMatrix?.(world) ?? mat4.invert(scratch, world) ?? world;
    mat4.multiply(this.viewProjection, this.camera.projection, view);
  }

  /** Good until the next call. */
  worldOf(tracked: TrackedObject<T>): ReadonlyMat4 {
    const { object, parent } = tracked;
    if (!tracked.movesInWorld) return this.#graph.worldMatrix(object, this.#stillWorld);
    const known = tracked.worlds?.[this.#slot];
    if (known?.use === this.#use) return known.matrix;
    if (tracked.pinnedAt) return multiplyAffine(this.#claim(tracked), this.carry, tracked.pinnedAt);
    const world = tracked.matrixAt(this.#claim(tracked), this.share);
    if (tracked.placement & Placement.WORLD_SPACE) return world;
    if (parent) return multiplyAffine(world, this.worldOf(parent), world);
    const outside = this.#graph.parent(object);
    return outside ? multiplyAffine(world, this.#graph.worldMatrix(outside, scratch), world) : world;
  }

  #claim(tracked: TrackedObject<T>): mat4 {
    const world = ((tracked.worlds ??= [])[this.#slot] ??= { matrix: newMatrix(), use: 0 });
    world.use = this.#use;
    return world.matrix;
  }
}
