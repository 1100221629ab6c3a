import { mat4, type ReadonlyMat4 } from 'gl-matrix';
import { newMatrix } from './matrix.js';
import { Placement, type SceneGraph } from './scene-graph.js';
import type { TrackedObject } from './tracked-object.js';
import type { MatrixTrack } from './tracks.js';

const scratch = newMatrix();

/** Where the camera and the objects are at one time in the frame. It is worked out on demand, without posing the scene. */
export class Instant<T> {
  /** Seconds from the frame's own time. */
  offset = NaN;
  /** 0 for the last frame and 1 for this. */
  share = 1;
  readonly camera = { world: newMatrix(), projection: newMatrix() };
  readonly viewProjection = newMatrix();
  readonly #graph: SceneGraph<T>;
  readonly #matrices: MatrixTrack;
  /** By `moverIndex`: a world matrix, and the use of this instant that it was worked out in. */
  readonly #worlds: mat4[] = [];
  readonly #worldUses: number[] = [];
  readonly #stillWorld = newMatrix();
  #use = 0;

  constructor(graph: SceneGraph<T>, matrices: MatrixTrack) {
    this.#graph = graph;
    this.#matrices = matrices;
  }

  begin(offset: number, share: number, moverCount: number): void {
    this.offset = offset;
    this.share = share;
    this.#use++;
    while (this.#worlds.length < moverCount) {
      this.#worlds.push(newMatrix());
      this.#worldUses.push(0);
    }
  }

  /** Takes a mover's world matrix from the engine, in a scene that is posed at this time. */
  capture({ object, moverIndex }: TrackedObject<T>): void {
    mat4.copy(this.#worlds[moverIndex], this.#graph.worldMatrix(object, scratch));
    this.#worldUses[moverIndex] = this.#use;
  }

  placeCamera(camera: TrackedObject<T> | null, projection: ReadonlyMat4): void {
    const { world } = this.camera;
    mat4.copy(this.camera.projection, projection);
    if (camera) mat4.copy(world, this.worldOf(camera));
    else mat4.identity(world);
    const view = this.#graph.viewMatrix?.(world) ?? mat4.invert(scratch, world) ?? world;
    mat4.multiply(this.viewProjection, this.camera.projection, view);
  }

  /** Good until the next call. */
  worldOf(tracked: TrackedObject<T>): ReadonlyMat4 {
    const { object, parent, moverIndex } = tracked;
    if (!tracked.movesInWorld) return this.#graph.worldMatrix(object, this.#stillWorld);
    const world = this.#worlds[moverIndex];
    if (this.#worldUses[moverIndex] === this.#use) return world;
    this.#worldUses[moverIndex] = this.#use;
    this.#matrices.blend(world, tracked.index, this.share);
    if (tracked.placement & Placement.WORLD_SPACE) return world;
    if (parent) return mat4.multiply(world, this.worldOf(parent), world);
    const outside = this.#graph.parent(object);
    return outside ? mat4.multiply(world, this.#graph.worldMatrix(outside, scratch), world) : world;
  }
}
