import { mat4, vec4 } from 'gl-matrix';
import motion from '../../../glsl/chunks/motion-common.glsl?raw';
import common from '../../../glsl/smear/common.glsl?raw';
import motionField from '../../../glsl/smear/motion-field.frag?raw';
import occluders from '../../../glsl/smear/occluders.frag?raw';
import silhouettes from '../../../glsl/smear/silhouettes.frag?raw';
import { ZanzoError } from '../../errors.js';
import type { PassContext } from '../../gl/pass-context.js';
import { type Defines, Program, type Texture } from '../../gl/program.js';
import { RenderTarget } from '../../gl/render-target.js';
import { reversedContexts } from '../../gl/state/depth-scope.js';
import type { Sample } from '../../plan/plan.js';
import { newOutMatrix, readMatrix } from '../../scene/matrix-at.js';
import type { SubframeImage } from '../blur-stage.js';
import type { InBetweensSettings } from './settings.js';
import { TileGrid } from './tile-grid.js';

/** Pixels across a cell of the field. */
const CELL_SIZE = 2;
/** Tiles grow with the picture, so that a motion of the same share of it stays within reach. */
const TILES_ACROSS = 120;
const SMALLEST_TILE = 8;
/** Tiles. How far a smear reaches past a silhouette. */
const REACH = 5;

export type DepthDefines = Record<'DEPTH' | 'REVERSED' | 'MULTISAMPLED', boolean>;

export interface FieldUniforms {
  bounds: Float32Array;
  leastUnlike: number;
  tileSize: number;
  depths: Texture;
  motionVectors: Texture;
  earlierDepths: Texture;
  hasEarlierDepths: boolean;
  toBefore: Float32Array;
  toAfter: Float32Array;
  viewport: Float32Array;
  zeroToOneDepth: boolean;
  cameraMoves: boolean;
  fixedBackground: boolean;
  radius: number;
  field: Texture;
  silhouettes: Texture;
  occluders: Texture;
}

interface Step {
  readonly result: 'field' | 'silhouettes' | 'occluders';
  readonly program: Program<FieldUniforms, Defines>;
  readonly target: RenderTarget;
}

const now = newOutMatrix();
const inverse = newOutMatrix();
const then = newOutMatrix();

/** Finds how each pixel of a draw moves, and for each tile what may pass over it. */
export class MotionField {
  readonly uniforms: FieldUniforms = {
    bounds: new Float32Array(4),
    leastUnlike: 1,
    tileSize: 0,
    depths: null,
    field: null,
    occluders: null,
    motionVectors: null,
    earlierDepths: null,
    hasEarlierDepths: false,
    toBefore: new Float32Array(16),
    toAfter: new Float32Array(16),
    viewport: new Float32Array(4),
    zeroToOneDepth: false,
    cameraMoves: false,
    fixedBackground: false,
    silhouettes: null,
    radius: REACH,
  };
  readonly #context: PassContext;
  readonly #grid = new TileGrid();
  readonly #steps: readonly Step[];

  constructor(context: PassContext) {
    const { resources } = (this.#context = context);
    const step = (result: Step['result'], source: string): Step => ({
      result,
      program: new Program(resources, common + source),
      target: new RenderTarget(resources),
    });
    this.#steps = [step('field', motion + motionField), step('silhouettes', silhouettes), step('occluders', occluders)];
  }

  /** The first call starts compiling. */
  isReady(defines: DepthDefines): boolean {
    return this.#steps.filter(({ program }) => !program.isReady(defines)).length === 0;
  }

  /** Takes the camera's motion over a sample's slice, or none for null. Returns whether it moves. */
  placeCamera({ viewProjectionAt, fixedBackground }: InBetweensSettings, sample: Sample | null): boolean {
    const { uniforms } = this;
    uniforms.cameraMoves = false;
    uniforms.fixedBackground = fixedBackground;
    if (!viewProjectionAt || !sample) return false;
    readMatrix(viewProjectionAt, now, sample.time);
    if (!mat4.invert(inverse, now)) {
      throw new ZanzoError('bad-argument', 'InBetweens: viewProjectionAt gave a matrix that has no inverse.');
    }
    for (let end = 0; end < 2; end++) {
      readMatrix(viewProjectionAt, then, end ? sample.after : sample.before);
      uniforms.cameraMoves ||= !mat4.exactEquals(then, now);
      mat4.multiply(end ? uniforms.toAfter : uniforms.toBefore, then, inverse);
    }
    return uniforms.cameraMoves;
  }

  /** Covers the output's region. */
  draw(image: SubframeImage, defines: DepthDefines): void {
    const { gl, output, state } = this.#context;
    const { uniforms } = this;
    const { x, y, width, height } = output.viewport;
    const { left, bottom, right, top } = output.region;
    vec4.set(uniforms.viewport, x, y, width, height);
    vec4.set(uniforms.bounds, left + 0.5, bottom + 0.5, right - 0.5, top - 0.5);
    uniforms.tileSize = Math.max(2 ** Math.round(Math.log2(Math.max(width, height) / TILES_ACROSS)), SMALLEST_TILE);
    uniforms.zeroToOneDepth = state.zeroToOneDepth || reversedContexts.has(gl);
    uniforms.depths = image.depth;
    uniforms.motionVectors = image.motionVectors;
    uniforms.earlierDepths = image.earlierDepth ?? image.motionVectors;
    uniforms.hasEarlierDepths = image.earlierDepth !== null;
    for (const { result, program, target } of this.#steps) {
      const grid = this.#grid.fit(output, result === 'field' ? CELL_SIZE : uniforms.tileSize);
      gl.bindFramebuffer(gl.FRAMEBUFFER, target.ensure('rgba16f', grid).framebuffer);
      gl.viewport(grid.region[0], grid.region[1], grid.region[2], grid.region[3]);
      program.draw(uniforms, defines);
      uniforms[result] = target.texture;
    }
  }
}
