import { mat4 } from 'gl-matrix';
import { BoxMotion, clipScaleOf } from './box-motion.js';
import { viewHeightAt } from './camera-pose.js';
import type { Instant } from './instant.js';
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

const instanceThen = newMatrix();
const instanceNow = newMatrix();

/** Finds how many pixels a scene moves in a frame, from where it is now and where it was a part of the frame before. */
export class SceneMotion<T extends object> {
  pixels = 0;
  pixelsWithoutVectors = 0;
  lightsMove = false;
  shadowsRest = true;
  readonly #scene: TrackedScene<T>;
  readonly #lights: Lights<T>;
  readonly #box = new BoxMotion();
  /**
   * Where glass, sprites and particles lie. A pixel has one motion vector, so what moves behind them needs real draws:
   * with their depth it would not be smeared, and without it they would be smeared along.
   */
  readonly #seeThrough = new TileMask();
  /** Anything may show in a mirror. */
  #mirrorInView = false;
  #view!: View<T>;
  #then!: Instant<T>;
  #now!: Instant<T>;

  constructor(scene: TrackedScene<T>) {
    this.#scene = scene;
    this.#lights = new Lights(scene);
  }

  measure(view: View<T>): void {
    const scene = this.#scene;
    this.#view = view;
    this.#box.sweep.halfWidth = view.width / 2;
    this.#box.sweep.halfHeight = view.height / 2;
    this.pixels = this.pixelsWithoutVectors = 0;
    this.#now = scene.at(0);
    this.#readLooks();

    this.#then = scene.at(-PROBE_SHARE * view.delta);
    for (const tracked of scene.objects) if (tracked.moves && this.#place(tracked)) this.#measureObject(tracked);
    if (scene.viewMoves) this.#measureScenery();
    this.#noteWithoutVectors(this.#lights.turn(this.#then, this.#now, view) / PROBE_SHARE);
    // The callback moved nothing that has a pose.
    if (view.pose && this.pixels === 0) this.#noteWithoutVectors(UNKNOWN_MOTION);

    this.pixels = Math.min(this.pixels, MOST_MOTION * view.width);
    this.pixelsWithoutVectors = Math.min(this.pixelsWithoutVectors, this.pixels);
  }

  #readLooks(): void {
    const { graph, objects } = this.#scene;
    // Clipping planes cut what moves at a place that does not, as the edge of glass does.
    this.#seeThrough.fill(this.#view.clipped);
    this.#lights.clear();
    this.#mirrorInView = this.lightsMove = false;
    this.shadowsRest = !this.#view.pose;
    for (const tracked of objects) {
      const look = (tracked.look = graph.look(tracked.object));
      const lightMoves = (look & Look.LIGHT) !== 0 && this.#lights.add(tracked.object);
      this.lightsMove ||= lightMoves;
      if (look & Look.CASTS_SHADOW && (tracked.moves || lightMoves)) this.shadowsRest = false;
      if (tracked.bones) this.#flagBones(tracked, tracked.bones);
      if ((look & (Look.DRAWN | Look.OPAQUE | Look.INVISIBLE)) === Look.DRAWN) this.#addSeeThrough(tracked);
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

  #addSeeThrough(tracked: TrackedObject<T>): void {
    const box = this.#box;
    if (!this.#scene.graph.box(box, tracked.object, 'rough')) return;
    if (!box.sweep.measure(box, this.#now.viewProjection, this.#now.worldOf(tracked))) return;
    if (tracked.look & Look.MIRROR) this.#mirrorInView = true;
    else this.#seeThrough.add(box.sweep);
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
      if (tracked.moves || tracked.look & (Look.LIGHT | Look.INVISIBLE) || !this.#place(tracked)) continue;
      const rough = ++count > MOST_SWEEPS;
      const step = rough
        ? box.roughScreenStep(cameraThen, cameraNow, clipScale)
        : box.screenStep(cameraThen, cameraNow);
      this.#noteOnScreen(tracked, step / PROBE_SHARE);
    }
    // A background texture turns with the camera.
    if (!camera || !graph.box(box, camera.object, 'rough')) return;
    box.then = box.now = this.#then.camera.world;
    this.#note(this.#onScreen());
  }

  #measureObject(tracked: TrackedObject<T>): void {
    const { look, movesInWorld, morph, instances } = tracked;
    const { sweep } = this.#box;
    if (look & Look.LIGHT) return this.#noteWithoutVectors(this.#againstWorld());
    if (movesInWorld) this.#measureIndirect(look & Look.DRAWN ? (look & Look.CASTS_SHADOW) !== 0 : tracked.movesShadow);
    if (look & Look.INVISIBLE && !tracked.deforms) return;

    const onScreen = this.#onScreen();
    const size = Math.max(
      (sweep.right - sweep.left) * sweep.halfWidth,
      (sweep.top - sweep.bottom) * sweep.halfHeight,
      0,
    );
    this.#noteOnScreen(tracked, onScreen);
    const hasVectors = look & Look.DRAWN ? tracked.hasMotionVectors : !tracked.movesSkinWithoutVectors;
    if (movesInWorld && (!hasVectors || this.#seeThrough.touches(sweep, onScreen)))
      this.#noteWithoutVectors(this.#againstWorld());

    if (morph?.moves) this.#noteWithoutVectors(size * Math.min(morph.change, 1));
    else if (instances?.moves) this.#measureInstances(tracked, instances);
    else if (tracked.deforms) this.#noteWithoutVectors(UNKNOWN_MOTION);
  }

  /** A shadow or a reflection may be in view when the object is not, so these go by its step in the world. */
  #measureIndirect(castsShadow: boolean): void {
    if (!castsShadow && !this.#mirrorInView) return;
    const { middle } = this.#box;
    const step = this.#box.worldStep() / PROBE_SHARE;
    const pixels = (step * this.#view.height) / viewHeightAt(this.#then.camera, middle);
    if (this.#mirrorInView) this.#noteWithoutVectors(pixels);
    if (pixels <= this.pixelsWithoutVectors) return;
    this.#noteWithoutVectors(Math.min(pixels, (this.#view.pixelsPerDraw * step) / this.#lights.edgeWidthAt(middle)));
  }

  #measureInstances({ object, look }: TrackedObject<T>, { count, track }: TrackedInstances): void {
    const box = this.#box;
    const { then, now } = box;
    if (!this.#scene.graph.box(box, object, 'instance')) return;
    const stride = Math.ceil(count / MOST_SWEEPS);
    for (let index = 0, skipped = stride; index < count; index++) {
      if (!track.travelled(index) || ++skipped < stride) continue;
      skipped = 0;
      box.then = mat4.multiply(instanceThen, then, track.blend(instanceThen, index, this.#then.share));
      box.now = mat4.multiply(instanceNow, now, track.blend(instanceNow, index, 1));
      this.#note(this.#onScreen());
      this.#noteWithoutVectors(this.#againstWorld());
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

  /** What is see-through has no depth, so not even the camera's motion applies to it. */
  #noteOnScreen({ look }: TrackedObject<T>, pixels: number): void {
    if ((look & (Look.DRAWN | Look.OPAQUE)) === Look.DRAWN) this.#noteWithoutVectors(pixels);
    else this.#note(pixels);
  }

  #note(pixels: number): void {
    if (pixels > this.pixels) this.pixels = pixels;
  }

  #noteWithoutVectors(pixels: number): void {
    if (pixels > this.pixelsWithoutVectors) this.pixelsWithoutVectors = pixels;
    this.#note(pixels);
  }
}
