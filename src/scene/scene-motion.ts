import { BoxMotion } from './box-motion.js';
import type { Instant } from './instant.js';
import { Lights } from './lights.js';
import { multiplyAffine, newMatrix } from './matrix.js';
import { Look, type View, viewHeightAt } from './scene-graph.js';
import type { TrackedInstances } from './tracked-instances.js';
import type { TrackedObject } from './tracked-object.js';
import { MOST_GROUPS, type TrackedScene } from './tracked-scene.js';

/** Pixels a frame that are assumed for a change whose size cannot be known, as of a shader's time. */
const UNKNOWN_MOTION = 32;
/** Viewport widths a frame. A point that was behind the camera a moment ago has no speed worth the name. */
const MOST_MOTION = 4;
/** Of more instances than this, a sample finds about the same fastest point. */
const MOST_SWEEPS = 256;
/** Pixels a frame within which a thing stands still on the screen. */
export const PINNED = 2;
/** What has no motion of its own on the screen. */
const UNSEEN = Look.INVISIBLE | Look.SCREEN_SPACE;

/** How far things moved since the last frame, in pixels. */
export interface Motion {
  /** The fastest point of all. */
  pixels: number;
  /** What stands still in the world, on the screen. */
  world: number;
  /** Movers against the world behind them: those that motion vectors describe, and the rest. */
  movers: number;
  moversWithoutVectors: number;
  /** What changes the look of the world itself: lights and reflections, and the softer shadows and see-through scenery. */
  lighting: number;
  shadows: number;
  /** Whether the camera did not travel to where it is, so that the frame should be sharp. */
  cut: boolean;
  /** Whether one set of shadow maps serves the whole frame. */
  shadowsRest: boolean;
  /** Whether the movers can be drawn over a finished world. That must rest, and refraction needs to see both. */
  hasLayers: boolean;
}

const AT_REST = { pixels: 0, world: 0, movers: 0, moversWithoutVectors: 0, lighting: 0, shadows: 0 };
type Kind = keyof typeof AT_REST;
export const NO_MOTION: Readonly<Motion> = { ...AT_REST, cut: false, shadowsRest: true, hasLayers: true };
export const CUT: Readonly<Motion> = { ...NO_MOTION, cut: true };

const instanceThen = newMatrix();
const instanceNow = newMatrix();

/** Finds how many pixels a scene moves in a frame, from where it is now and where it was a part of the frame before. */
export class SceneMotion<T extends object> {
  readonly #scene: TrackedScene<T>;
  readonly #lights: Lights<T>;
  readonly #box = new BoxMotion();
  /** Still objects are looked at in turns. Those that were the fastest are looked at in every frame, for a steady speed. */
  readonly #fastest = new Array<TrackedObject<T> | undefined>(MOST_GROUPS);
  #motion!: Motion;
  /** Anything may show in a mirror. */
  #mirrorInView = false;
  #view!: View<T>;
  #then!: Instant<T>;
  #now!: Instant<T>;

  constructor(scene: TrackedScene<T>) {
    this.#scene = scene;
    this.#lights = new Lights(scene);
  }

  measure(view: View<T>): Motion {
    const scene = this.#scene;
    const motion = (this.#motion = { ...NO_MOTION, shadowsRest: !view.pose });
    this.#view = view;
    this.#box.sweep.halfWidth = view.width / 2;
    this.#box.sweep.halfHeight = view.height / 2;
    this.#now = scene.at(0);
    this.#then = scene.at(-scene.probe * view.delta);
    this.#findLightsAndMirrors();
    motion.hasLayers &&= !scene.viewMoves;

    for (const tracked of scene.active) if (tracked.moves && this.#place(tracked)) this.#measureMover(tracked);
    if (scene.viewMoves) this.#measureScenery();
    this.#note('lighting', this.#lights.turn(view) / scene.probe);
    // A callback may move what has no pose. If it does not say, it is taken to when nothing else moves.
    this.#note('lighting', scene.posedPixels ?? (view.pose && motion.pixels === 0 ? UNKNOWN_MOTION : 0));
    // Clipping planes cut what moves at a place that does not.
    if (view.clipped) this.#note('moversWithoutVectors', motion.movers);

    motion.pixels = Math.min(motion.pixels, MOST_MOTION * view.width);
    for (const kind of Object.keys(AT_REST) as Kind[]) motion[kind] = Math.min(motion[kind], motion.pixels);
    return motion;
  }

  #findLightsAndMirrors(): void {
    const motion = this.#motion;
    this.#lights.clear();
    this.#mirrorInView = false;
    for (const tracked of this.#scene.active) {
      const { look } = tracked;
      const lightMoves = (look & Look.LIGHT) !== 0 && this.#lights.add(tracked, this.#then, this.#now);
      if (look & Look.CASTS_SHADOW && (tracked.moves || lightMoves)) motion.shadowsRest = false;
      if (!(look & (Look.MIRROR | Look.REFRACTS)) || !this.#isInView(tracked)) continue;
      if (look & Look.MIRROR) this.#mirrorInView = true;
      else motion.hasLayers = false;
    }
  }

  #isInView(tracked: TrackedObject<T>): boolean {
    return this.#place(tracked) && this.#box.sizeUnder(this.#now.viewProjection) > 0;
  }

  /** Returns false for an object that cannot be seen to move. */
  #place(tracked: TrackedObject<T>): boolean {
    const box = this.#box;
    if (!(tracked.look & (Look.DRAWN | Look.LIGHT)) || !this.#scene.graph.box(box, tracked.object, 'rough'))
      return false;
    box.now = this.#now.worldOf(tracked);
    box.then = tracked.movesInWorld ? this.#then.worldOf(tracked) : box.now;
    return true;
  }

  /** What stands still, under a camera that moves. */
  #measureScenery(): void {
    const scene = this.#scene;
    const { graph, active, camera } = scene;
    const box = this.#box;
    const fastest = this.#fastest;
    for (let group = 0; group < MOST_GROUPS; group++) {
      const tracked = (fastest[group] &&= scene.find(fastest[group]!.object));
      if (tracked) this.#measureStill(tracked);
    }
    for (const tracked of active) {
      const group = tracked.index % MOST_GROUPS;
      if (tracked !== fastest[group] && this.#measureStill(tracked) > (fastest[group]?.onScreen ?? 0))
        fastest[group] = tracked;
    }
    // A background texture turns with the camera.
    if (!camera || !graph.box(box, camera.object, 'rough')) return;
    box.then = box.now = this.#then.camera.world;
    this.#note('world', this.#onScreen());
  }

  #measureStill(tracked: TrackedObject<T>): number {
    if (tracked.moves) return 0;
    const pixels = tracked.look & (Look.LIGHT | UNSEEN) || !this.#place(tracked) ? 0 : this.#onScreen();
    // A pixel has one velocity, and see-through scenery needs two.
    if (tracked.look & Look.LATE) this.#note('shadows', pixels);
    this.#note('world', pixels);
    return (tracked.onScreen = pixels);
  }

  #measureMover(tracked: TrackedObject<T>): void {
    const { look, morph, instances, bones } = tracked;
    const box = this.#box;
    if (look & Look.LIGHT) return this.#note('lighting', this.#againstWorld());
    // A sky that goes with the camera is behind everything, so it belongs to the world.
    if (!(look & UNSEEN) && !instances && !bones && box.holds(this.#now.camera.world)) {
      this.#measureIndirect(look);
      return this.#note('world', this.#onScreen());
    }

    this.#measureBox(tracked);
    if (morph?.moves)
      this.#note('moversWithoutVectors', box.sizeUnder(this.#now.viewProjection) * Math.min(morph.change, 1));
    else if (instances?.moves) this.#measureInstances(tracked, instances);
    else if (tracked.deforms) this.#note('moversWithoutVectors', this.#scene.posedPixels ?? UNKNOWN_MOTION);
    if (!tracked.bonesMove) return;
    box.wrapBones(bones!, this.#then, this.#now);
    this.#measureBox(tracked);
  }

  /** The box is the object's own, or that of its bones or of one of its instances. */
  #measureBox(tracked: TrackedObject<T>): void {
    this.#measureIndirect(tracked.look);
    if (tracked.look & UNSEEN) return;
    const againstWorld = this.#againstWorld();
    const onScreen = (tracked.onScreen = this.#scene.viewMoves ? this.#onScreen() : againstWorld);
    this.#note('pixels', onScreen);
    if (tracked.hasMotionVectors) this.#note('movers', againstWorld);
    else if (onScreen > PINNED) this.#note('moversWithoutVectors', Math.max(onScreen, againstWorld));
  }

  /** A shadow or a reflection may be in view when the object is not, so these go by its step in the world. */
  #measureIndirect(look: number): void {
    if (!(look & Look.CASTS_SHADOW) && !this.#mirrorInView) return;
    const { middle } = this.#box;
    const step = this.#box.worldStep() / this.#scene.probe;
    const pixels = (step * this.#view.height) / viewHeightAt(this.#then.camera, middle);
    if (this.#mirrorInView) this.#note('lighting', pixels);
    if (pixels <= this.#motion.shadows) return;
    this.#note('shadows', Math.min(pixels, (this.#view.pixelsPerDraw * step) / this.#lights.edgeWidthAt(middle)));
  }

  #measureInstances(tracked: TrackedObject<T>, instances: TrackedInstances): void {
    const box = this.#box;
    const { then, now } = box;
    if (!this.#scene.graph.box(box, tracked.object, 'instance')) return;
    const stride = Math.ceil(instances.count / MOST_SWEEPS);
    for (let index = 0; index < instances.count; index += instances.travels(index) ? stride : 1) {
      if (!instances.travels(index)) continue;
      box.then = multiplyAffine(instanceThen, then, instances.matrixAt(instanceThen, index, this.#then.share));
      box.now = multiplyAffine(instanceNow, now, instances.matrixAt(instanceNow, index, 1));
      this.#measureBox(tracked);
    }
  }

  #onScreen(): number {
    return this.#box.screenStep(this.#then.viewProjection, this.#now.viewProjection) / this.#scene.probe;
  }

  /** Against the world behind it, with which in-betweens smear what has no motion vectors. */
  #againstWorld(): number {
    return this.#box.screenStep(this.#then.viewProjection, this.#then.viewProjection) / this.#scene.probe;
  }

  #note(kind: Kind, pixels: number): void {
    const motion = this.#motion;
    if (pixels > motion[kind]) motion[kind] = pixels;
    // A hero whom the camera follows moves against the world, and not on the screen.
    if (kind !== 'movers' && pixels > motion.pixels) motion.pixels = pixels;
  }
}
