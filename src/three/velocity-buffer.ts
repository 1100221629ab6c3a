// Draws the movers a second time, with a material that writes their velocities. The world's own velocity is not drawn,
// as the smear finds it from depth. There is no depth buffer: a fragment compares itself with the picture's depth, so
// alpha tests and clipping planes need no code. What writes no depth is drawn last, wherever it is opaque enough.

import { type Camera, type Object3D, type Texture, Vector4 } from 'three';
import earlierDepth from '../../glsl/three/earlier-depth.frag?raw';
import erase from '../../glsl/three/erase.frag?raw';
import moverTiles from '../../glsl/three/mover-tiles.vert?raw';
import type { Sample } from '../plan/plan.js';
import { Look } from '../scene/scene-graph.js';
import type { SceneTracker } from '../scene/scene-tracker.js';
import { VELOCITY_WRITER } from '../stages/smear/shaders.js';
import type { Host } from './host.js';
import { MoverFinder } from './mover-finder.js';
import type { Drawable } from './objects.js';
import type { Output } from './output.js';
import { ScreenProgram } from './screen-program.js';
import type { DepthKind, MoverTiles } from './smear.js';
import { HALF_FLOATS, Target } from './target.js';
import { type Instants, VelocityDraws } from './velocity-draws.js';
import { VelocityMaterials } from './velocity-materials.js';

/** Radians either way that the arc of a velocity can follow. */
const MOST_TURN = Math.PI / 2;
const NO_VELOCITY = [0, 0, 0, 0];

/** The instants of a slice, and nearer ones for wheels that turn too far in it. */
export interface Slice {
  readonly instants: Instants;
  readonly ofFastWheels: Instants;
  /** The radians a frame from which a wheel counts as such. */
  readonly fastSpin: number;
}

/** Call it before the scene is posed for the sample, as a game's callback is posed for each instant. */
export function sliceOf(tracker: SceneTracker<Object3D>, { before, time, after }: Sample): Slice {
  const around = (half: number): Instants => [-half, 0, half].map((offset) => tracker.at(time + offset));
  const half = (after - before) / 2;
  const fastSpin = MOST_TURN * Math.abs(tracker.view.delta / half);
  let fastest = fastSpin;
  for (const { spin } of tracker.active) if (spin > fastest) fastest = spin;
  return { instants: around(half), ofFastWheels: around((half * fastSpin) / fastest), fastSpin };
}

/** The velocities of the movers, at the picture's size. */
export class VelocityBuffer {
  readonly materials: VelocityMaterials;
  readonly #host: Host;
  readonly #tracker: SceneTracker<Object3D>;
  readonly #target: Target;
  readonly #finder: MoverFinder;
  readonly #draws: VelocityDraws;
  readonly #earlierDepth: ScreenProgram<{ depths: Texture | null; earlierDepths: Texture | null; logFar: number }>;
  readonly #erase: ScreenProgram<{ tiles: Texture | null; tileSize: number; viewport: Vector4 }>;
  /** The part of the buffer that the last call drew to, as text. It is empty if that call drew nothing. */
  #lastRegion = '';
  #output!: Output;
  #camera!: Camera;
  #depth!: DepthKind;

  constructor(host: Host, tracker: SceneTracker<Object3D>) {
    this.#host = host;
    this.#tracker = tracker;
    this.materials = new VelocityMaterials(host);
    this.#target = new Target(host);
    this.#finder = new MoverFinder(tracker);
    this.#draws = new VelocityDraws(host, this.materials);
    const uniforms = { depths: null, earlierDepths: null, logFar: 0 };
    this.#earlierDepth = new ScreenProgram(host, VELOCITY_WRITER + earlierDepth, uniforms);
    this.#erase = new ScreenProgram(host, erase, { tiles: null, tileSize: 0, viewport: new Vector4() }, moverTiles);
  }

  /** Starts compiling for whatever is new in the scene. */
  beginFrame(output: Output, camera: Camera, depth: DepthKind, keepsDepth: boolean): void {
    const { materials } = this;
    this.#output = output;
    this.#camera = camera;
    this.#depth = depth;
    materials.beginFrame(depth.defines);
    materials.uniforms.logFar = this.#earlierDepth.uniforms.logFar = depth.logFar;
    materials.uniforms.halfViewport.set([output.viewport.z / 2, output.viewport.w / 2]);
    this.#erase.materialFor({});
    if (keepsDepth) this.#earlierDepth.materialFor(depth.defines);
    for (const { object, look, isNew } of this.#tracker.active)
      if (isNew && look & Look.DRAWN) materials.compileFor(object as Drawable);
  }

  /**
   * Inside `Host.drawing`, after the render that left `depth`. `earlier` is the depth that was there before that, if it
   * was kept. Returns null if nothing has a velocity of its own.
   */
  draw(
    slice: Slice,
    depth: Texture | null,
    earlier: Texture | null,
    overlay: ReadonlySet<Object3D>,
    lastTiles: MoverTiles | null,
  ): Texture | null {
    const movers = this.#finder.find(this.#camera, overlay);
    if (movers.length === 0 && !earlier) {
      this.#lastRegion = '';
      return null;
    }
    this.#draws.begin(this.#camera, movers, slice.instants);
    this.#bindEmpty(lastTiles);
    if (earlier) {
      Object.assign(this.#earlierDepth.uniforms, { depths: depth, earlierDepths: earlier });
      this.#earlierDepth.draw(this.#depth.defines);
    }
    this.materials.uniforms.depths = depth;
    for (const tracked of movers)
      this.#draws.draw(tracked, tracked.spin > slice.fastSpin && !tracked.bones ? slice.ofFastWheels : slice.instants);
    return this.#target.texture;
  }

  /** Whether anything that moves is in view, so that a frame under a resting camera needs a smear. */
  showsMovers(): boolean {
    return this.#finder.seesMotion(this.#camera);
  }

  /** Movers mostly cover little of the view, so only the tiles that had any are erased. A whole clear costs as much as four taps. */
  #bindEmpty(lastTiles: MoverTiles | null): void {
    const { gl } = this.#host;
    const { viewport, region } = this.#output;
    const key = JSON.stringify([viewport, region]);
    this.#target.bind(this.#output, HALF_FLOATS);
    if (key !== this.#lastRegion || !lastTiles) gl.clearBufferfv(gl.COLOR, 0, NO_VELOCITY);
    else {
      Object.assign(this.#erase.uniforms, lastTiles, { viewport });
      this.#erase.draw({}, {}, 6 * lastTiles.count);
    }
    this.#lastRegion = key;
  }
}
