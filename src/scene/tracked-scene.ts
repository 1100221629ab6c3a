import { mat4 } from 'gl-matrix';
import { between, validate } from '../checks.js';
import { findCarry, Instant } from './instant.js';
import { IDENTITY, multiplyAffine, newMatrix } from './matrix.js';
import { Clock } from './pace.js';
import { isWithin, Look, Placement, type PoseCallback, type SceneGraph, type View } from './scene-graph.js';
import { TrackedObject } from './tracked-object.js';
import { ValueTrack } from './value-track.js';

/** The share of a frame over which a callback is probed. It is irrational, so no whole number of turns looks like none. */
const CALLBACK_PROBE = 0.3819660112501051;
/** The share of a frame over which motion is measured. The default shutter opens here, so these matrices serve the velocities too. */
const PROBE = 0.25;
/** Radians that a fast wheel turns within the probe at most, so that the chord is about as long as the arc. */
const PROBED_SPIN = 0.5;
/** A lens whose aspect ratio changes by more than this share was fitted to a new window, and has not zoomed. */
const SAME_ASPECT = 1e-6;
/** Of more still objects than this, each frame looks at one group, as reading them all would cost as much as a render. */
const GROUP_SIZE = 512;
/** So what is known of a still object's material is at most half a second old. */
export const MOST_GROUPS = 32;
/** What bears on a frame even if it stands still. */
const ALWAYS_ACTIVE = Look.LIGHT | Look.MIRROR | Look.REFRACTS | Look.LATE | Look.SCREEN_SPACE;
/** Offsets this share of a frame apart differ only by rounding, as the end of one slice and the start of the next do. */
const SAME_TIME = 1e-9;
/** A slice's middle, its two ends, two nearer ends for fast wheels, and one more so that an end lasts until the next slice. */
const INSTANTS_KEPT = 6;

const SPEED = between(0, Infinity, 'pixels a second');

const scratch = newMatrix();
const carry = newMatrix();
const pinned = newMatrix();

/** Records a scene in each frame, and gives it at any time between the last frame and this. */
export class TrackedScene<T extends object> {
  /** Everything that is shown, parents first. */
  readonly objects: TrackedObject<T>[] = [];
  /** Those that changed, move or bear on other objects, and one group of the rest. Parents first. */
  readonly active: TrackedObject<T>[] = [];
  camera: TrackedObject<T> | null = null;
  /** The share of the frame over which motion is measured. */
  probe = PROBE;
  /** Pixels in this frame that the game's callback says it moves. Null if it does not say. */
  posedPixels: number | null = null;
  /** This frame's, with a `delta` that leaves out a stall, and with no `pose` while that is at rest. */
  view!: View<T>;
  protected readonly cameraPose = { world: newMatrix(), projection: newMatrix() };
  /** In 2D a camera container carries the whole level, so a still leaf is never active: its driver looks for itself. */
  protected readonly isFlat: boolean = false;
  /** Whether this frame is the first after `reset`. */
  protected isAfterReset = false;
  readonly #clock = new Clock();
  readonly #pinned: TrackedObject<T>[] = [];
  readonly #byObject = new WeakMap<T, TrackedObject<T>>();
  readonly #projection = new ValueTrack();
  /** The most recently used first. */
  readonly #instants: Instant<T>[];
  /** The top of the camera's hierarchy, if that is not the scene. */
  #cameraRoot: T | null = null;
  #frame = 1;
  #count = 0;
  #activeCount = 0;
  /** Of the objects that must be looked at in every frame. */
  #restlessCount = 0;
  #groups = 1;
  #posedAt = 0;
  #wasReset = false;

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
    this.#wasReset = true;
    this.#frame++;
  }

  /** The same for one object and its descendants, or for one of its instances or particles. */
  teleport(object: T, index?: number): void {
    const tracked = this.#byObject.get(object);
    if (index !== undefined) return void tracked?.instances?.teleported.push(index);
    if (tracked) tracked.seenIn = 0;
    for (const child of this.graph.children(object)) this.teleport(child);
  }

  /** Puts the engine's scene `offset` seconds from the frame's own time. `restore` must follow. */
  pose(offset: number): void {
    if (offset === this.#posedAt) return;
    const { graph, active } = this;
    const { camera, delta, pose } = this.view;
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
      if (this.#pinned.length > 0) this.#posePinned(share);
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

  /** Good until six other times have been asked for. It poses the scene only if there is a pose callback. */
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
    instant.begin(offset, offset === 0 ? 1 : 1 + offset / delta);
    if (pose) for (const tracked of this.active) if (tracked.movesInWorld) instant.capture(tracked);
    instant.placeCamera(this.camera, pose ? projection : this.#projection.blend(scratch, instant.share));
    if (this.#pinned.length > 0) findCarry(instant.carry, this.cameraPose, instant.camera);
    return instant;
  }

  /** Begins a frame. Returns whether anything may differ within it. */
  protected record(view: View<T>): boolean {
    const { graph } = this;
    const { root, camera, delta, pose, projection, width, height } = view;
    const lens = this.cameraPose.projection;
    const resized =
      width !== this.view?.width ||
      height !== this.view.height ||
      Math.abs((projection[0] * lens[5]) / (projection[5] * lens[0]) - 1) > SAME_ASPECT;
    this.#clock.advance(delta);
    this.isAfterReset = this.#wasReset;
    this.#wasReset = false;
    if (camera !== (this.camera?.object ?? null)) this.#frame++;
    this.view = { ...view, delta: Math.sign(delta) * this.#clock.span };
    this.#frame++;
    this.#count = this.#activeCount = this.#posedAt = this.#pinned.length = 0;
    this.posedPixels = null;
    // A callback may pose anything.
    this.#groups = pose ? 1 : Math.min(Math.floor(this.objects.length / GROUP_SIZE) + 1, MOST_GROUPS);
    for (const tracked of this.active) tracked.rest();
    for (const instant of this.#instants) instant.offset = NaN;
    this.#cameraRoot = isWithin(graph, camera, root) ? null : camera;
    while (this.#cameraRoot && graph.parent(this.#cameraRoot)) this.#cameraRoot = graph.parent(this.#cameraRoot);

    this.camera = null;
    const lensWasSeen = this.#byObject.get(camera ?? root)?.seenIn === this.#frame - 1;
    this.#visit(root, null, true, this.#frame - 1, this.#updatesRoot);
    if (this.#cameraRoot) this.#visit(this.#cameraRoot, null, true, this.#frame - 1, true);
    mat4.copy(this.cameraPose.world, camera ? graph.worldMatrix(camera, scratch) : IDENTITY);
    mat4.copy(this.cameraPose.projection, view.projection);
    this.objects.length = this.#count;
    this.active.length = this.#activeCount;

    const lensBlurs = !(graph.placement(camera ?? root) & Placement.OPTED_OUT);
    this.#projection.record(this.#clock, projection, lensWasSeen && lensBlurs && !resized);
    if (pose && delta !== 0) this.#probeCallback(pose);
    this.probe = this.view.pose ? CALLBACK_PROBE : PROBE;
    const moves = this.#findMovers();
    // A callback may also move what has no pose, as a shader's time.
    return delta !== 0 && (this.view.pose !== null || moves || this.#projection.moves);
  }

  /** A game may update the scene's matrices itself. */
  get #updatesRoot(): boolean {
    return Boolean(this.view.pose) || !(this.graph.placement(this.view.root) & Placement.WORLD_SPACE);
  }

  #update(): void {
    if (this.#updatesRoot) this.graph.update(this.view.root);
    if (this.#cameraRoot) this.graph.update(this.#cameraRoot);
  }

  #trackedOf(object: T): TrackedObject<T> {
    let tracked = this.#byObject.get(object);
    if (!tracked) this.#byObject.set(object, (tracked = new TrackedObject(object)));
    return tracked;
  }

  /**
   * `lastWalk` is the frame in which it was last seen, if it has been shown ever since. `isStale` says that its world
   * matrix is yet to be updated. That is done on the way, so that a large scene is fetched from memory only once.
   */
  #visit(object: T, parent: TrackedObject<T> | null, blurs: boolean, lastWalk: number, isStale: boolean): void {
    const { graph, objects } = this;
    const { camera } = this.view;
    const placement = graph.placement(object);
    const leavesChildren = isStale && !(placement & Placement.HIDDEN) && graph.updateAlone?.(object) === true;
    if (isStale && !leavesChildren) graph.update(object, parent !== null);
    if (placement & Placement.HIDDEN && !isWithin(graph, camera, object)) return;
    // Most objects are where they were in the last frame's order.
    const listed = objects[this.#count] as TrackedObject<T> | undefined;
    const tracked = listed?.object === object ? listed : this.#trackedOf(object);
    if (tracked.seenIn === this.#frame) return;

    const wasShown = tracked.seenIn === lastWalk;
    const stayed = wasShown && tracked.parent === parent;
    const optsOut = (placement & Placement.OPTED_OUT) !== 0;
    // What carries the camera is sharp without help, and the world should still streak past it.
    const carriesCamera = (optsOut || !blurs) && !(optsOut && object === camera) && isWithin(graph, camera, object);
    const pins = !carriesCamera && (blurs ? optsOut : isWithin(graph, camera, parent!.object));
    blurs &&= !optsOut;
    if (tracked !== listed) objects[this.#count] = tracked;
    if (!stayed) tracked.parent = parent;
    tracked.index = this.#count++;
    tracked.seenIn = this.#frame;
    const children = graph.children(object);
    if (
      !stayed ||
      pins ||
      ((parent?.movesInWorld || parent?.jumps) && (!this.isFlat || children.length > 0)) ||
      tracked.watched ||
      tracked.look & ALWAYS_ACTIVE ||
      (!this.isFlat && (tracked.index + this.#frame) % this.#groups === 0) ||
      tracked.hasChanged(graph)
    ) {
      this.active[this.#activeCount++] = tracked;
      tracked.placement = placement;
      tracked.isNew = !wasShown;
      tracked.record(graph, this.#clock, stayed && (blurs || carriesCamera));
      // A light is not on the screen, and would light the world from the wrong place.
      if (pins && !(tracked.look & Look.LIGHT) && object !== camera) tracked.pin(graph);
    }
    if (object === camera) this.camera = tracked;
    if (tracked.watched || optsOut) this.#restlessCount++;
    // Now and then a settled branch is walked all the same, for a change that the engine does not notice.
    const mayPass = stayed && tracked === listed && tracked.isQuiet && this.#frame - tracked.walkedIn < MOST_GROUPS;
    if ((tracked.isPassedOver = mayPass && children.length > 0 && graph.isSettled?.(object) === true))
      return void (this.#count += tracked.size - 1);

    const restlessCount = this.#restlessCount;
    const childrensWalk = wasShown ? tracked.walkedIn : -1;
    for (let index = 0; index < children.length; index++)
      this.#visit(children[index], tracked, blurs, childrensWalk, leavesChildren);
    tracked.walkedIn = this.#frame;
    tracked.size = this.#count - tracked.index;
    tracked.isQuiet = restlessCount === this.#restlessCount;
  }

  /** In a scene that is otherwise posed. */
  #posePinned(share: number): void {
    const { graph, view } = this;
    const world = view.camera ? graph.worldMatrix(view.camera, scratch) : IDENTITY;
    findCarry(carry, this.cameraPose, { world, projection: view.projection });
    for (const { object, parent, placement, matrix, pinnedAt } of this.#pinned) {
      const space =
        parent && !(placement & Placement.WORLD_SPACE) ? graph.worldMatrix(parent.object, scratch) : IDENTITY;
      const toSpace = share === 1 ? null : mat4.invert(scratch, space);
      graph.setMatrix(
        object,
        toSpace ? mat4.multiply(scratch, toSpace, multiplyAffine(pinned, carry, pinnedAt!)) : matrix,
      );
      graph.update(object);
    }
  }

  /** Finds out what the callback poses. */
  #probeCallback(pose: PoseCallback): void {
    try {
      const said = pose(-CALLBACK_PROBE * this.view.delta) as { pixelsPerSecond?: number } | null | undefined;
      if (said?.pixelsPerSecond !== undefined) {
        validate('pose', 'pixelsPerSecond', said.pixelsPerSecond, SPEED);
        this.posedPixels = said.pixelsPerSecond * this.#clock.span;
        if (this.posedPixels === 0) return void (this.view.pose = null);
      }
      this.#update();
      for (const tracked of this.objects) tracked.yieldToGame(this.graph);
      if (this.#projection.yieldTo(this.view.projection) && this.camera) this.camera.posedByGame = true;
    } finally {
      pose(0);
      this.#update();
    }
  }

  /** Returns whether there are any. */
  #findMovers(): boolean {
    let found = false;
    let viewMoves = this.#projection.moves;
    for (let rig = this.camera; rig; rig = rig.parent) viewMoves ||= rig.travels || rig.posedByGame;
    for (const tracked of this.active) {
      tracked.movesInWorld = tracked.travels || tracked.posedByGame || tracked.parent?.movesInWorld === true;
      if (tracked.pinnedAt && (tracked.movesInWorld ||= viewMoves)) this.#pinned.push(tracked);
      else tracked.pinnedAt = null;
      if (tracked.spin > 0) this.probe = Math.min(this.probe, PROBED_SPIN / tracked.spin);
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
