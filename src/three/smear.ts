import { type Camera, type PerspectiveCamera, type Texture, Vector4, type WebGLRenderer } from 'three';
import type { Sample } from '../plan/plan.js';
import { GATHER, NEIGHBOUR_MAX, TILE_MAX } from '../stages/smear/shaders.js';
import { type DepthRange, depthRangeOf, SmearUniforms } from '../stages/smear/uniforms.js';
import { depthIsReversed } from './hooks.js';
import type { Host } from './host.js';
import type { Output } from './output.js';
import type { Picture } from './output-copy.js';
import { type RunningAverage, toAverage } from './running-average.js';
import { COLOR_FUNCTIONS, type Defines, ScreenProgram } from './screen-program.js';
import { HALF_FLOATS, Target } from './target.js';

/** The taps of the longest streaks. At 1080p they keep a streak of 100 px free of noise. */
const MOST_TAPS = 32;
/** The nearness of glsl/lib/nearness.glsl, under logarithmic depth, at a distance of 1. */
const LOGARITHMIC_SCALE = 16;

/** How the depth of a render is stored. */
export interface DepthKind {
  /** Those of glsl/lib/nearness.glsl. */
  readonly defines: Defines;
  readonly logFar: number;
  readonly range: DepthRange;
}

export function depthKindOf(renderer: WebGLRenderer, camera: Camera, hasDepth: boolean): DepthKind {
  const { elements: projection } = camera.projectionMatrix;
  const reversed = depthIsReversed(renderer);
  const logarithmic = renderer.capabilities.logarithmicDepthBuffer && projection[11] !== 0;
  return {
    defines: { DEPTH: hasDepth, REVERSED: reversed, LOGARITHMIC: logarithmic },
    logFar: Math.log2((camera as PerspectiveCamera).far + 1),
    range: logarithmic ? [-projection[10], projection[14] / LOGARITHMIC_SCALE] : depthRangeOf(reversed, reversed),
  };
}

/** All that a smear needs of one sub-frame. */
export interface SmearInput {
  readonly picture: Picture;
  readonly sample: Sample;
  /** Null if no mover shows. */
  readonly velocities: Texture | null;
  /** The camera's view-projections at the start, the middle and the end of the slice. */
  readonly cameras: Parameters<SmearUniforms<Texture>['setCamera']>[0];
  /** The picture without its movers, if they were drawn over that. */
  readonly background: Texture | null;
}

/** The result of the tile max. */
export interface MoverTiles {
  readonly tiles: Texture | null;
  readonly tileSize: number;
  readonly count: number;
}

/** Runs the passes of glsl/smear on three's targets: tile max, neighbour max and gather. */
export class Smear {
  /** Where the last smear found movers. */
  moverTiles: MoverTiles | null = null;
  readonly #host: Host;
  readonly #uniforms = new SmearUniforms<Texture>();
  readonly #tilePasses: readonly { program: ScreenProgram<object>; target: Target }[];
  readonly #gather: ScreenProgram<object>;
  #output!: Output;
  #depth!: DepthKind;

  constructor(host: Host) {
    this.#host = host;
    this.#tilePasses = [TILE_MAX, NEIGHBOUR_MAX].map((source) => ({
      program: new ScreenProgram(host, source, this.#uniforms),
      target: new Target(host),
    }));
    this.#gather = new ScreenProgram(host, COLOR_FUNCTIONS + GATHER, this.#uniforms);
    this.#uniforms.mostTaps = MOST_TAPS;
  }

  /** Starts compiling what the frame may need. `averages` says that it may have several sub-frames. */
  beginFrame(output: Output, depth: DepthKind, spacing: number, fixedBackground: boolean, averages: boolean): void {
    this.#output = output;
    this.#depth = depth;
    Object.assign(this.#uniforms, { spacing, fixedBackground, logFar: depth.logFar, multisampled: output.samples > 0 });
    this.#uniforms.setView(output, output.viewport, output.region);
    for (const { program } of this.#tilePasses) program.materialFor(depth.defines);
    this.#gather.materialFor(this.#gatherDefines(false));
    if (averages) this.#gather.materialFor(this.#gatherDefines(true));
  }

  /** Inside `Host.drawing`: smears into the average or, without one, into the output. `inPlace` says that this holds the picture. */
  draw(input: SmearInput, average: RunningAverage | null, inPlace: boolean): void {
    const { picture, sample, velocities, cameras, background } = input;
    const output = this.#output;
    const uniforms = this.#uniforms;
    uniforms.setSlice(sample);
    uniforms.setCamera(cameras, output.viewport, this.#depth.range);
    uniforms.colors = picture.color;
    uniforms.depths = picture.depth;
    uniforms.hasMovers = (uniforms.velocities = velocities) !== null;
    uniforms.hasBackground = (uniforms.background = background) !== null;
    uniforms.inPlace = inPlace && !average;

    const [width, height] = [output.width, output.height].map((side) => Math.ceil(side / uniforms.tileSize));
    const grid = { width, height, viewport: new Vector4(...uniforms.tileRegion) };
    for (const { program, target } of this.#tilePasses) {
      target.bind(grid, HALF_FLOATS);
      program.draw(this.#depth.defines);
      uniforms.tiles = target.texture;
    }

    this.moverTiles = { tiles: this.#tilePasses[0].target.texture, tileSize: uniforms.tileSize, count: width * height };

    if (average) return this.#gather.draw(this.#gatherDefines(true), average.bindFor(sample.weight));
    output.bind();
    this.#gather.draw(this.#gatherDefines(false), { depthTest: !inPlace, depthFunc: this.#host.passingDepthFunc });
  }

  #gatherDefines(averages: boolean): Defines {
    const color = averages ? toAverage(this.#output) : { ...this.#output.encoding, FINAL: true, KEEPS_DEPTH: true };
    return { ...color, ...this.#depth.defines, COVERS: false };
  }
}
