import { mat4 } from 'gl-matrix';
import { BoxMotion, clipScaleOf } from './box-motion.js';
import { viewHeightAt } from './camera-pose.js';
import type { Instant } from './instant.js';
import { PINNED } from './layers.js';
import { Lights } from './lights.js';
import { newMatrix } from './matrix.js';
import { Look, type View } from './scene-graph.js';
import { TileMask } from './tile-mask.js';
import type { TrackedInstances, TrackedObject } from './tracked-object.js';
import { PROBE_SHARE, type TrackedScene } from './tracked-scene.js';

/** Pixels a frame that are assumed for a change whose size cannot be known, as of a shader's time. */
const UNKNOWN_MOTION = 32;
/** Viewport widths a frame. A point that was behind the camera a moment ago has no speed worth the name. */
const MOST_MOTION = 4;
/** Of more instances, or more still objects, than this, a sample or a rough measure finds about the same fastest point. */
const MOST_SWEEPS = 256;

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
  /** Whether the movers can be drawn over a finished world. Refraction needs to see both. */
  hasLayers: boolean;
}

const KINDS = ['world', 'movers', 'moversWithoutVectors', 'lighting', 'shadows'] as const;

export const NO_MOTION: Readonly<Motion> = {
  pixels: 0,
  world: 0,
  movers: 0,
  moversWithoutVectors: 0,
  lighting: 0,
  shadows: 0,
  cut: false,
  shadowsRest: true,
  hasLayers: true,
};

const instanceThen = newMatrix();
const instanceNow = newMatrix();

/** Finds how many pixels a scene moves in a frame, from where it is now and where it was a part of the frame before. */
export class SceneMotion<T extends object> {
  readonly #scene: TrackedScene<T>;
  readonly #lights: Lights<T>;
  readonly #box = new BoxMotion();
  /** Where movers are on the screen. A pixel has one motion, so glass over them needs another way. */
  readonly #movers = new TileMask();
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
    this.#movers.clear();
    this.#now = scene.at(0);
    this.#then = scene.at(-PROBE_SHARE * view.delta);
    this.#readLooks();

    for (const tracked of scene.objects) if (tracked.moves && this.#place(tracked)) this.#measureMover(tracked);
    if (scene.viewMoves) this.#measureScenery();
    for (const tracked of scene.objects) if (tracked.look & Look.LATE) this.#measureSeeThrough(tracked);
    this.#note('lighting', this.#lights.turn(this.#then, this.#now, view) / PROBE_SHARE);
    // The callback moved nothing that has a pose.
    if (view.pose && motion.pixels === 0) this.#note('lighting', UNKNOWN_MOTION);
    // Clipping planes cut what moves at a place that does not.
    if (view.clipped) this.#note('moversWithoutVectors', motion.movers);

    motion.pixels = Math.min(motion.pixels, MOST_MOTION * view.width);
    for (const kind of KINDS) motion[kind] = Math.min(motion[kind], motion.pixels);
    return motion;
  }

  #readLooks(): void {
    const { graph, objects } = this.#scene;
    const motion = this.#motion;
    this.#lights.clear();
    this.#mirrorInView = false;
    for (const tracked of objects) {
      const look = (tracked.look = graph.look(tracked.object));
      const lightMoves = (look & Look.LIGHT) !== 0 && this.#lights.add(tracked.object);
      tracked.onScreen = tracked.againstWorld = 0;
      tracked.maySitOnTop = tracked.needsRedraws = false;
      if (look & Look.CASTS_SHADOW && (tracked.moves || lightMoves)) motion.shadowsRest = false;
      if (tracked.bones) this.#flagBones(tracked, tracked.bones);
      if (!(look & (Look.MIRROR | Look.REFRACTS)) || !this.#isInView(tracked)) continue;
      if (look & Look.MIRROR) this.#mirrorInView = true;
      else motion.hasLayers = false;
    }
  }

  #flagBones({ hasMotionVectors, look }: TrackedObject<T>, bones: readonly T[]): void {
    if (hasMotionVectors && !(look & Look.CASTS_SHADOW)) return;
    for (const object of bones) {
      const bone = this.#scene.find(object);
      if (!bone) continue;
      bone.movesSkinWithoutVectors ||= !hasMotionVectors;
      bone.movesShadow ||= (look & Look.CASTS_SHADOW) !== 0;
    }
  }

  #isInView(tracked: TrackedObject<T>): boolean {
    return this.#place(tracked) && this.#box.sweep.measure(this.#box, this.#now.viewProjection, this.#box.now);
  }

  /** Returns false for an object that cannot be seen to move. */
  #place(tracked: TrackedObject<T>): boolean {
    const box = this.#box;
    if (tracked === this.#scene.camera || !this.#scene.graph.box(box, tracked.object, 'rough')) return false;
    box.now = this.#now.worldOf(tracked);
    box.then = tracked.movesInWorld ? this.#then.worldOf(tracked) : box.now;
    return true;
  }

  /** What stands still, under a camera that moves. */
  #measureScenery(): void {
    const { graph, objects, camera } = this.#scene;
    const box = this.#box;
    const cameraThen = this.#then.viewProjection;
    const cameraNow = this.#now.viewProjection;
    const clipScale = clipScaleOf(cameraNow);
    let count = 0;
    for (const tracked of objects) {
      if (tracked.moves || tracked.look & (Look.LIGHT | Look.INVISIBLE | Look.SCREEN_SPACE) || !this.#place(tracked))
        continue;
      const rough = ++count > MOST_SWEEPS;
      const step = rough
        ? box.roughScreenStep(cameraThen, cameraNow, clipScale)
        : box.screenStep(cameraThen, cameraNow);
      this.#note('world', (tracked.onScreen = step / PROBE_SHARE));
    }
    // A background texture turns with the camera.
    if (!camera || !graph.box(box, camera.object, 'rough')) return;
    box.then = box.now = this.#then.camera.world;
    this.#note('world', this.#onScreen());
  }

  #measureMover(tracked: TrackedObject<T>): void {
    const { look, movesInWorld, morph, instances } = tracked;
    const { sweep } = this.#box;
    if (look & Look.LIGHT) return this.#note('lighting', this.#againstWorld());
    if (movesInWorld) this.#measureIndirect(look & Look.DRAWN ? (look & Look.CASTS_SHADOW) !== 0 : tracked.movesShadow);
    if (look & Look.SCREEN_SPACE || (look & Look.INVISIBLE && !tracked.deforms)) return;
    // A sky that goes with the camera is behind everything, so it belongs to the world.
    if (look & Look.DRAWN && !instances && this.#box.holds(this.#now.camera.world))
      return this.#note('world', this.#onScreen());

    const againstWorld = (tracked.againstWorld = movesInWorld ? this.#againstWorld() : 0);
    const onScreen = (tracked.onScreen = this.#onScreen());
    const size = Math.max(
      (sweep.right - sweep.left) * sweep.halfWidth,
      (sweep.top - sweep.bottom) * sweep.halfHeight,
      0,
    );
    const hasVectors = look & Look.DRAWN ? tracked.hasMotionVectors : !tracked.movesSkinWithoutVectors;
    tracked.needsRedraws = (look & (Look.OPAQUE | Look.LATE)) !== 0;
    tracked.maySitOnTop = tracked.needsRedraws && !hasVectors && !tracked.deforms && !tracked.bones;
    this.#note('pixels', onScreen);
    if (!tracked.maySitOnTop || onScreen > PINNED) {
      this.#movers.add(sweep, onScreen);
      this.#note(
        hasVectors ? 'movers' : 'moversWithoutVectors',
        hasVectors ? againstWorld : Math.max(onScreen, againstWorld),
      );
    }

    if (morph?.moves) this.#note('moversWithoutVectors', size * Math.min(morph.change, 1));
    else if (instances?.moves) this.#measureInstances(tracked, instances);
    else if (tracked.deforms) this.#note('moversWithoutVectors', UNKNOWN_MOTION);
  }

  /** Glass, sprites and particles that stand still: on the screen, or in the world. */
  #measureSeeThrough(tracked: TrackedObject<T>): void {
    const { viewMoves } = this.#scene;
    if (tracked.look & Look.SCREEN_SPACE) tracked.maySitOnTop = true;
    if (tracked.moves || tracked.look & (Look.INVISIBLE | Look.SCREEN_SPACE)) return;
    // Without depth, it is smeared as what is behind it.
    if (!(tracked.look & Look.WRITES_DEPTH)) this.#note('shadows', tracked.onScreen);
    if (this.#movers.isEmpty || !this.#isInView(tracked) || !this.#movers.touches(this.#box.sweep)) return;
    tracked.needsRedraws = true;
    tracked.maySitOnTop = !viewMoves;
    if (viewMoves) this.#note('moversWithoutVectors', this.#motion.movers);
  }

  /** A shadow or a reflection may be in view when the object is not, so these go by its step in the world. */
  #measureIndirect(castsShadow: boolean): void {
    if (!castsShadow && !this.#mirrorInView) return;
    const { middle } = this.#box;
    const step = this.#box.worldStep() / PROBE_SHARE;
    const pixels = (step * this.#view.height) / viewHeightAt(this.#then.camera, middle);
    if (this.#mirrorInView) this.#note('lighting', pixels);
    if (pixels <= this.#motion.shadows) return;
    this.#note('shadows', Math.min(pixels, (this.#view.pixelsPerDraw * step) / this.#lights.edgeWidthAt(middle)));
  }

  #measureInstances({ object, look, hasMotionVectors }: TrackedObject<T>, { count, track }: TrackedInstances): void {
    const box = this.#box;
    const { then, now } = box;
    if (!this.#scene.graph.box(box, object, 'instance')) return;
    const stride = Math.ceil(count / MOST_SWEEPS);
    for (let index = 0, skipped = stride; index < count; index++) {
      if (!track.travelled(index) || ++skipped < stride) continue;
      skipped = 0;
      box.then = mat4.multiply(instanceThen, then, track.blend(instanceThen, index, this.#then.share));
      box.now = mat4.multiply(instanceNow, now, track.blend(instanceNow, index, 1));
      this.#note(hasMotionVectors ? 'movers' : 'moversWithoutVectors', this.#againstWorld());
      this.#note('pixels', this.#onScreen());
      this.#measureIndirect((look & Look.CASTS_SHADOW) !== 0);
    }
  }

  #onScreen(): number {
    return this.#box.screenStep(this.#then.viewProjection, this.#now.viewProjection) / PROBE_SHARE;
  }

  /** Against the world behind it, with which in-betweens smear what has no motion vectors. */
  #againstWorld(): number {
    return this.#box.screenStep(this.#then.viewProjection, this.#then.viewProjection) / PROBE_SHARE;
  }

  #note(kind: (typeof KINDS)[number] | 'pixels', pixels: number): void {
    const motion = this.#motion;
    if (pixels > motion[kind]) motion[kind] = pixels;
    // A hero whom the camera follows moves against the world, and not on the screen.
    if (kind !== 'movers' && pixels > motion.pixels) motion.pixels = pixels;
  }
}
