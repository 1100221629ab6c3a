import { mat4, type ReadonlyMat4, type ReadonlyVec3, type vec3 } from 'gl-matrix';
import { viewHeightAt } from './camera-pose.js';
import { Instant } from './instant.js';
import { newMatrix, scaleAlong } from './matrix.js';
import { isWithin, Placement, type PoseCallback, type SceneGraph, type View } from './scene-graph.js';
import { TrackedObject } from './tracked-object.js';
import { MatrixTrack, NEW, ValueTrack } from './tracks.js';
import { projectionFlips } from './travel.js';

/** The share of a frame over which motion is probed. It is irrational, so no whole number of turns looks like none. */
export const PROBE_SHARE = 0.3819660112501051;
/** Offsets this share of a frame apart differ only by rounding, as the end of one slice and the start of the next do. */
const SAME_TIME = 1e-9;
/** A slice's two ends and its middle, and one more so that its end lasts until the next slice starts there. */
const INSTANTS_KEPT = 4;

const scratch = newMatrix();
const place: vec3 = [0, 0, 0];

/** Records a scene in each frame, and gives it at any time between the last frame and this. */
export class TrackedScene<T extends object> {
  /** Everything that is shown, parents first. */
  readonly objects: TrackedObject<T>[] = [];
  protected view!: View<T>;
  #camera: TrackedObject<T> | null = null;
  readonly #byObject = new WeakMap<T, TrackedObject<T>>();
  readonly #matrices = new MatrixTrack((index, step) => this.#viewHeightAt(this.objects[index], step));
  readonly #projection = new ValueTrack();
  readonly #cameraPose = { world: newMatrix(), projection: newMatrix() };
  readonly #interpolated: TrackedObject<T>[] = [];
  /** The most recently used first. */
  readonly #instants: Instant<T>[];
  /** The top of the camera's hierarchy, if that is not the scene. */
  #cameraRoot: T | null = null;
  #projectionSeenIn = NaN;
  #frame = 0;
  #count = 0;
  #interpolatedCount = 0;
  #moverCount = 0;
  #posedAt = 0;

  constructor(readonly graph: SceneGraph<T>) {
    this.#instants = Array.from({ length: INSTANTS_KEPT }, () => new Instant(graph, this.#matrices));
  }

  get camera(): TrackedObject<T> | null {
    return this.#camera;
  }

  /** Whether the camera moves in the world, or its projection changes. */
  get viewMoves(): boolean {
    return this.#camera?.movesInWorld === true || this.#projection.moves;
  }

  /** Undefined for an object that is not shown in this frame. */
  find(object: T): TrackedObject<T> | undefined {
    const tracked = this.#byObject.get(object);
    return tracked && this.objects[tracked.index] === tracked ? tracked : undefined;
  }

  readonly movesInWorld = (object: T): boolean => this.find(object)?.movesInWorld === true;

  /** Nothing will have travelled to where it is in the next frame. */
  reset(): void {
    this.#frame++;
  }

  /** The same for one object and its descendants. */
  teleport(object: T): void {
    const tracked = this.#byObject.get(object);
    if (tracked) tracked.seenIn = NaN;
    for (const child of this.graph.children(object)) this.teleport(child);
  }

  /** Puts the engine's scene `offset` seconds from the frame's own time. `restore` must follow. */
  pose(offset: number): void {
    if (offset === this.#posedAt) return;
    const { graph } = this;
    const { camera, delta, pose } = this.view;
    const share = 1 + offset / delta;
    this.#posedAt = offset;
    try {
      pose?.(offset);
    } finally {
      // Children first, so that each moving branch is updated once, while it is in the cache, and the rest not at all.
      for (let index = this.#interpolatedCount - 1; index >= 0; index--) {
        const tracked = this.#interpolated[index];
        tracked.pose(graph, this.#matrices, share);
        if (tracked.travels && !tracked.parent?.movesInWorld) graph.update(tracked.object);
      }
      if (camera && this.#projection.moves) graph.setProjection?.(camera, this.#projection.blend(scratch, share));
      if (pose) this.#update();
    }
  }

  /** Leaves the scene exactly as the game left it. */
  restore(): void {
    try {
      this.pose(0);
    } finally {
      for (let index = 0; index < this.#interpolatedCount; index++)
        this.#interpolated[index].release(this.graph, this.#matrices);
    }
  }

  /** Good until four other times have been asked for. It poses the scene only if there is a pose callback. */
  at(offset: number): Instant<T> {
    const instants = this.#instants;
    const { delta, pose, projection } = this.view;
    const tolerance = SAME_TIME * Math.abs(delta);
    let index = 0;
    while (index < INSTANTS_KEPT - 1 && !(Math.abs(instants[index].offset - offset) <= tolerance)) index++;
    const instant = instants[index];
    instants.copyWithin(1, 0, index)[0] = instant;
    if (Math.abs(instant.offset - offset) <= tolerance) return instant;

    if (pose) this.pose(offset);
    instant.begin(offset, offset === 0 ? 1 : 1 + offset / delta, this.#moverCount);
    if (pose) for (const tracked of this.objects) if (tracked.movesInWorld) instant.capture(tracked);
    instant.placeCamera(this.#camera, pose ? projection : this.#projection.blend(scratch, instant.share));
    return instant;
  }

  /** The world matrix of any object. One that is not shown, as a bone or a light's target may be, goes with its parent. */
  worldAt(out: mat4, object: T, instant: Instant<T>): ReadonlyMat4 {
    const tracked = this.find(object);
    if (tracked) return mat4.copy(out, instant.worldOf(tracked));
    const parent = this.graph.parent(object);
    if (!parent) return mat4.copy(out, this.graph.worldMatrix(object, out));
    return mat4.multiply(out, this.worldAt(out, parent, instant), this.graph.matrix(object, scratch));
  }

  /** Begins a frame. Returns whether anything may differ within it. */
  protected record(view: View<T>): boolean {
    const { graph } = this;
    const { root, camera, delta, pose } = view;
    if (camera !== (this.#camera?.object ?? null)) this.#frame++;
    this.view = view;
    this.#frame++;
    this.#count = this.#posedAt = this.#interpolatedCount = 0;
    for (const instant of this.#instants) instant.offset = NaN;
    this.#cameraRoot = isWithin(graph, camera, root) ? null : camera;
    while (this.#cameraRoot && graph.parent(this.#cameraRoot)) this.#cameraRoot = graph.parent(this.#cameraRoot);

    this.#update();
    if (camera) mat4.copy(this.#cameraPose.world, graph.worldMatrix(camera, scratch));
    else mat4.identity(this.#cameraPose.world);
    mat4.copy(this.#cameraPose.projection, view.projection);
    this.#matrices.beginFrame(this.objects.length);
    this.#camera = null;
    if (!camera) this.#recordProjection(this.#projectionSeenIn === this.#frame - 1);
    this.#visit(root, null, true);
    if (this.#cameraRoot) this.#visit(this.#cameraRoot, null, true);
    this.objects.length = this.#count;

    if (pose && delta !== 0) this.#probeCallback(pose);
    this.#findMovers();
    // A callback may also move what has no pose, as a shader's time.
    return delta !== 0 && (pose !== null || this.#interpolatedCount > 0 || this.#projection.moves);
  }

  #update(): void {
    const { graph } = this;
    const { root, pose } = this.view;
    if (pose || !(graph.placement(root) & Placement.WORLD_SPACE)) graph.update(root);
    if (this.#cameraRoot) graph.update(this.#cameraRoot);
  }

  #visit(object: T, parent: TrackedObject<T> | null, blurs: boolean): void {
    const { graph, objects } = this;
    const placement = graph.placement(object);
    if (placement & Placement.HIDDEN && !isWithin(graph, this.view.camera, object)) return;
    // Most objects are where they were in the last frame's order.
    const listed = objects[this.#count] as TrackedObject<T> | undefined;
    let tracked = listed?.object === object ? listed : this.#byObject.get(object);
    if (!tracked) this.#byObject.set(object, (tracked = new TrackedObject(object)));
    if (tracked.seenIn === this.#frame) return;

    blurs &&= !(placement & Placement.OPTED_OUT);
    const known = blurs && tracked.seenIn === this.#frame - 1 && tracked.parent === parent;
    const lastIndex = known && !tracked.placedByHook ? tracked.index : NEW;
    objects[(tracked.index = this.#count++)] = tracked;
    tracked.seenIn = this.#frame;
    tracked.parent = parent;
    tracked.placement = placement;
    tracked.posedByGame = tracked.movesSkinWithoutVectors = tracked.movesShadow = false;
    tracked.travels = this.#matrices.record(tracked.index, lastIndex, graph.matrix(object, scratch), 0);
    tracked.recordShape(graph, known, this.#cameraPose);
    if (object === this.view.camera) {
      this.#camera = tracked;
      this.#recordProjection(known);
    }
    const children = graph.children(object);
    for (let index = 0; index < children.length; index++) this.#visit(children[index], tracked, blurs);
  }

  #recordProjection(known: boolean): void {
    const projection = this.#projection;
    projection.record(this.view.projection, known);
    projection.moves &&= !projectionFlips(projection.last, projection.now);
    this.#projectionSeenIn = this.#frame;
  }

  #viewHeightAt({ object, parent }: TrackedObject<T>, step: ReadonlyVec3): number {
    const { graph } = this;
    const height = viewHeightAt(this.#cameraPose, mat4.getTranslation(place, graph.worldMatrix(object, scratch)));
    // What is at the camera is carried with it, and a cut is found from the whole picture.
    if (object === this.view.camera || height === 0) return Infinity;
    return parent ? height / scaleAlong(graph.worldMatrix(parent.object, scratch), step) : height;
  }

  /** Finds out what the callback poses. */
  #probeCallback(pose: PoseCallback): void {
    try {
      pose(-PROBE_SHARE * this.view.delta);
      this.#update();
      for (const tracked of this.objects) tracked.yieldToGame(this.graph, this.#matrices);
      if (this.#projection.yieldTo(this.view.projection) && this.#camera) this.#camera.posedByGame = true;
    } finally {
      pose(0);
      this.#update();
    }
  }

  #findMovers(): void {
    let hasSkins = false;
    this.#moverCount = 0;
    for (const tracked of this.objects) {
      tracked.movesInWorld = tracked.travels || tracked.posedByGame || tracked.parent?.movesInWorld === true;
      tracked.moves = tracked.movesInWorld || tracked.deforms;
      hasSkins ||= tracked.bones !== undefined;
      if (tracked.movesInWorld) tracked.moverIndex = this.#moverCount++;
      if (tracked.travels || tracked.shapeTravels) this.#interpolated[this.#interpolatedCount++] = tracked;
    }
    this.#interpolated.length = this.#interpolatedCount;
    // A skin may come before its bones.
    if (hasSkins) for (const tracked of this.objects) tracked.moves ||= tracked.bones?.some(this.movesInWorld) === true;
  }
}
