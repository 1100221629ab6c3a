import { mat4 } from 'gl-matrix';
import { Instant } from './instant.js';
import { IDENTITY, newMatrix } from './matrix.js';
import { isWithin, Look, Placement, type PoseCallback, type SceneGraph, type View } from './scene-graph.js';
import { TrackedObject } from './tracked-object.js';
import { projectionFlips } from './travel.js';
import { ValueTrack } from './value-track.js';

/** The share of a frame over which a callback is probed. It is irrational, so no whole number of turns looks like none. */
const CALLBACK_PROBE = 0.3819660112501051;
/** Blends turn less than once. The default shutter opens here, so the probe's matrices serve the motion vectors too. */
const PROBE = 0.5;
/** Of more still objects than this, each frame looks at one group, as reading them all would cost as much as a render. */
const GROUP_SIZE = 512;
/** So what is known of a still object's material is at most half a second old. */
export const MOST_GROUPS = 32;
/** What bears on a frame even if it stands still. */
const ALWAYS_ACTIVE = Look.LIGHT | Look.MIRROR | Look.REFRACTS | Look.LATE | Look.SCREEN_SPACE;
/** Offsets this share of a frame apart differ only by rounding, as the end of one slice and the start of the next do. */
const SAME_TIME = 1e-9;
/** A slice's two ends and its middle, and one more so that its end lasts until the next slice starts there. */
const INSTANTS_KEPT = 4;

const scratch = newMatrix();

/** Records a scene in each frame, and gives it at any time between the last frame and this. */
export class TrackedScene<T extends object> {
  /** Everything that is shown, parents first. */
  readonly objects: TrackedObject<T>[] = [];
  /** Those that changed, move or bear on other objects, and one group of the rest. Parents first. */
  readonly active: TrackedObject<T>[] = [];
  camera: TrackedObject<T> | null = null;
  /** The share of the frame over which motion is measured. */
  probe = PROBE;
  #view!: View<T>;
  readonly #byObject = new WeakMap<T, TrackedObject<T>>();
  readonly #projection = new ValueTrack();
  readonly #cameraPose = { world: newMatrix(), projection: newMatrix() };
  /** The most recently used first. */
  readonly #instants: Instant<T>[];
  /** The top of the camera's hierarchy, if that is not the scene. */
  #cameraRoot: T | null = null;
  #frame = 1;
  #count = 0;
  #activeCount = 0;
  #groups = 1;
  #posedAt = 0;

  constructor(readonly graph: SceneGraph<T>) {
    this.#instants = Array.from({ length: INSTANTS_KEPT }, (_, slot) => new Instant(graph, slot));
  }

  /** Whether the camera moves in the world, or its projection changes. */
  get viewMoves(): boolean {
    return this.camera?.movesInWorld === true || this.#projection.moves;
  }

  /** Undefined for an object that is not shown in this frame. */
  find(object: T): TrackedObject<T> | undefined {
    const tracked = this.#byObject.get(object);
    return tracked && this.objects[tracked.index] === tracked ? tracked : undefined;
  }

  /** Any object. One that is not shown, as a bone or a light's target may be, goes with its parent. */
  follow(object: T): TrackedObject<T> {
    const tracked = this.#trackedOf(object);
    if (this.objects[tracked.index] === tracked) return tracked;
    const parent = this.graph.parent(object);
    tracked.parent = parent && this.follow(parent);
    tracked.movesInWorld = tracked.parent?.movesInWorld === true;
    mat4.copy(tracked.matrix, this.graph.matrix(object, scratch));
    return tracked;
  }

  /** Nothing will have travelled to where it is in the next frame. */
  reset(): void {
    this.#frame++;
  }

  /** The same for one object and its descendants. */
  teleport(object: T): void {
    const tracked = this.#byObject.get(object);
    if (tracked) tracked.seenIn = 0;
    for (const child of this.graph.children(object)) this.teleport(child);
  }

  /** Puts the engine's scene `offset` seconds from the frame's own time. `restore` must follow. */
  pose(offset: number): void {
    if (offset === this.#posedAt) return;
    const { graph, active } = this;
    const { camera, delta, pose } = this.#view;
    const share = 1 + offset / delta;
    this.#posedAt = offset;
    try {
      pose?.(offset);
    } finally {
      // Children first, so that each moving branch is updated once, while it is in the cache, and the rest not at all.
      for (let index = active.length - 1; index >= 0; index--) {
        const tracked = active[index];
        tracked.pose(graph, share);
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
      for (const tracked of this.active) tracked.release(this.graph);
    }
  }

  /** Good until four other times have been asked for. It poses the scene only if there is a pose callback. */
  at(offset: number): Instant<T> {
    const instants = this.#instants;
    const { delta, pose, projection } = this.#view;
    const tolerance = SAME_TIME * Math.abs(delta);
    let index = 0;
    while (index < INSTANTS_KEPT - 1 && !(Math.abs(instants[index].offset - offset) <= tolerance)) index++;
    const instant = instants[index];
    instants.copyWithin(1, 0, index)[0] = instant;
    if (Math.abs(instant.offset - offset) <= tolerance) return instant;

    if (pose) this.pose(offset);
    instant.begin(offset, offset === 0 ? 1 : 1 + offset / delta);
    if (pose || (offset === 0 && this.#posedAt === 0))
      for (const tracked of this.active) if (tracked.movesInWorld) instant.capture(tracked);
    instant.placeCamera(this.camera, pose ? projection : this.#projection.blend(scratch, instant.share));
    return instant;
  }

  /** Begins a frame. Returns whether anything may differ within it. */
  protected record(view: View<T>): boolean {
    const { graph } = this;
    const { root, camera, delta, pose } = view;
    if (camera !== (this.camera?.object ?? null)) this.#frame++;
    this.#view = view;
    this.#frame++;
    this.#count = this.#activeCount = this.#posedAt = 0;
    this.probe = pose ? CALLBACK_PROBE : PROBE;
    // A callback may pose anything.
    this.#groups = pose ? 1 : Math.min(Math.floor(this.objects.length / GROUP_SIZE) + 1, MOST_GROUPS);
    for (const tracked of this.active) tracked.rest();
    for (const instant of this.#instants) instant.offset = NaN;
    this.#cameraRoot = isWithin(graph, camera, root) ? null : camera;
    while (this.#cameraRoot && graph.parent(this.#cameraRoot)) this.#cameraRoot = graph.parent(this.#cameraRoot);

    this.#update();
    mat4.copy(this.#cameraPose.world, camera ? graph.worldMatrix(camera, scratch) : IDENTITY);
    mat4.copy(this.#cameraPose.projection, view.projection);
    this.camera = null;
    this.#visit(root, null, true);
    if (this.#cameraRoot) this.#visit(this.#cameraRoot, null, true);
    this.objects.length = this.#count;
    this.active.length = this.#activeCount;

    if (pose && delta !== 0) this.#probeCallback(pose);
    const moves = this.#findMovers();
    // A callback may also move what has no pose, as a shader's time.
    return delta !== 0 && (pose !== null || moves || this.#projection.moves);
  }

  #update(): void {
    const { root, pose } = this.#view;
    if (pose || !(this.graph.placement(root) & Placement.WORLD_SPACE)) this.graph.update(root);
    if (this.#cameraRoot) this.graph.update(this.#cameraRoot);
  }

  #trackedOf(object: T): TrackedObject<T> {
    let tracked = this.#byObject.get(object);
    if (!tracked) this.#byObject.set(object, (tracked = new TrackedObject(object)));
    return tracked;
  }

  #visit(object: T, parent: TrackedObject<T> | null, blurs: boolean): void {
    const { graph, objects } = this;
    const { root, camera, projection } = this.#view;
    const placement = graph.placement(object);
    if (placement & Placement.HIDDEN && !isWithin(graph, camera, object)) return;
    // Most objects are where they were in the last frame's order.
    const listed = objects[this.#count] as TrackedObject<T> | undefined;
    const tracked = listed?.object === object ? listed : this.#trackedOf(object);
    if (tracked.seenIn === this.#frame) return;

    const isCamera = object === camera;
    const stayed = tracked.seenIn === this.#frame - 1 && tracked.parent === parent;
    blurs &&= !(placement & Placement.OPTED_OUT);
    if (tracked !== listed) objects[this.#count] = tracked;
    if (!stayed) tracked.parent = parent;
    tracked.index = this.#count++;
    tracked.seenIn = this.#frame;
    if (
      !stayed ||
      parent?.movesInWorld ||
      tracked.hasShape ||
      tracked.look & ALWAYS_ACTIVE ||
      (tracked.index + this.#frame) % this.#groups === 0 ||
      tracked.hasChanged(graph)
    ) {
      this.active[this.#activeCount++] = tracked;
      tracked.placement = placement;
      tracked.record(graph, blurs && stayed, this.#cameraPose, isCamera);
    }
    if (isCamera) this.camera = tracked;
    if (object === (camera ?? root)) {
      this.#projection.record(projection, blurs && stayed);
      this.#projection.moves &&= !projectionFlips(this.#projection.last, this.#projection.now);
    }
    const children = graph.children(object);
    for (let index = 0; index < children.length; index++) this.#visit(children[index], tracked, blurs);
  }

  /** Finds out what the callback poses. */
  #probeCallback(pose: PoseCallback): void {
    try {
      pose(-CALLBACK_PROBE * this.#view.delta);
      this.#update();
      for (const tracked of this.objects) tracked.yieldToGame(this.graph);
      if (this.#projection.yieldTo(this.#view.projection) && this.camera) this.camera.posedByGame = true;
    } finally {
      pose(0);
      this.#update();
    }
  }

  /** Returns whether there are any. */
  #findMovers(): boolean {
    let found = false;
    for (const tracked of this.active) {
      tracked.movesInWorld = tracked.travels || tracked.posedByGame || tracked.parent?.movesInWorld === true;
      if ((tracked.moves = tracked.movesInWorld || tracked.deforms)) found = true;
    }
    // A skin may come before its bones.
    for (const tracked of this.active) if (tracked.bones) this.#findBones(tracked, tracked.bones);
    return found;
  }

  #findBones(skin: TrackedObject<T>, bones: TrackedObject<T>[]): void {
    const objects = this.graph.bones!(skin.object)!;
    for (let index = 0; index < objects.length; index++) {
      if (bones[index]?.object !== objects[index] || bones[index].seenIn !== this.#frame)
        bones[index] = this.follow(objects[index]);
      if (bones[index].movesInWorld) skin.moves = skin.bonesMove = true;
    }
    bones.length = objects.length;
  }
}
