import type { mat4 } from 'gl-matrix';
import flatWorld from '../../glsl/flat-world.frag?raw';
import rectangles from '../../glsl/rectangles.vert?raw';
import { ColorProgram } from '../gl/color-program.js';
import { Instances } from '../gl/instances.js';
import type { PassContext } from '../gl/pass-context.js';
import type { Texture } from '../gl/program.js';
import { RenderTarget } from '../gl/render-target.js';
import type { Plan } from '../plan/plan.js';
import type { TileCover } from '../scene/flat/tile-cover.js';
import { newMatrix } from '../scene/matrix.js';
import type { ShutterSettings } from '../time/settings.js';
import { fillWeights } from '../time/weights.js';

/** How the world of a 2D scene moves, and where something is drawn over it. */
export interface FlatMotion {
  readonly layers: { readonly cover: TileCover; readonly worldStreak: number };
  worldSource(out: mat4, time: number): mat4;
}

const MOST_TAPS = 48;
/** Pixels. A filtered tap is about this wide, so that the taps join up. */
const TAP_SPACING = 1.5;
/** Pixels. A slower world stays exactly as it was drawn. */
const STILL = 0.2;

const shift = newMatrix();
const weights = new Float64Array(MOST_TAPS);

/** Makes the world of every instant from one picture of it, as a 2D camera only moves that picture about. */
export class FlatWorld {
  /** For the picture, which fills the viewport. It is of the frame's own time, as a game culls its level for that. */
  readonly target: RenderTarget;
  /** The tiles that sub-frames are needed in. */
  readonly covered: Instances;
  readonly #uncovered: Instances;
  readonly #context: PassContext;
  readonly #motion: FlatMotion;
  readonly #uniforms = {
    world: null as Texture,
    axes: new Float32Array(4 * MOST_TAPS),
    offsets: new Float32Array(3 * MOST_TAPS),
    taps: 1,
  };
  readonly #program: ColorProgram<object, { MOST_TAPS: number; SMEARS: boolean }>;

  constructor(context: PassContext, motion: FlatMotion) {
    this.#context = context;
    this.#motion = motion;
    this.target = new RenderTarget(context.resources);
    this.covered = new Instances(context.resources, [4]);
    this.#uncovered = new Instances(context.resources, [4]);
    this.#program = new ColorProgram(context, flatWorld, rectangles);
  }

  /** Smears the picture into the output, outside the covered tiles. Returns whether there are any. */
  show({ whole }: Plan, { curve }: ShutterSettings): boolean {
    const { cover, worldStreak } = this.#motion.layers;
    const taps = worldStreak < STILL ? 1 : Math.min(Math.ceil(worldStreak / TAP_SPACING) + 1, MOST_TAPS);
    this.#uniforms.world = this.target.texture;
    this.#uniforms.taps = taps;
    fillWeights(this.#context.owner, weights, curve, taps);
    for (let tap = 0; tap < taps; tap++)
      this.#aim(tap, whole.before + ((tap + 0.5) / taps) * (whole.after - whole.before), weights[tap]);
    for (const tiles of [this.covered, this.#uncovered]) {
      tiles.set(0, cover.rectangles(tiles === this.covered));
      tiles.upload();
    }
    this.#program.drawOutput(this.#uniforms, { MOST_TAPS, SMEARS: taps > 1 }, false, this.#uncovered);
    return cover.count > 0;
  }

  /** Puts the world of one time into the covered tiles of the bound framebuffer. */
  paste(time: number): void {
    this.#aim(0, time, 1);
    this.#program.draw(this.#uniforms, { MOST_TAPS, SMEARS: false }, false, this.covered);
  }

  #aim(tap: number, time: number, weight: number): void {
    const { width, height } = this.#context.output;
    const { axes, offsets } = this.#uniforms;
    this.#motion.worldSource(shift, time);
    axes[4 * tap] = shift[0] / width;
    axes[4 * tap + 1] = shift[1] / height;
    axes[4 * tap + 2] = shift[4] / width;
    axes[4 * tap + 3] = shift[5] / height;
    offsets[3 * tap] = shift[12] / width;
    offsets[3 * tap + 1] = shift[13] / height;
    offsets[3 * tap + 2] = weight;
  }
}
