import { mat4 } from 'gl-matrix';
import motion from '../../../glsl/chunks/motion-common.glsl?raw';
import common from '../../../glsl/smear/common.glsl?raw';
import motionField from '../../../glsl/smear/motion-field.frag?raw';
import occluders from '../../../glsl/smear/occluders.frag?raw';
import silhouettes from '../../../glsl/smear/silhouettes.frag?raw';
import { ZanzoError } from '../../errors.js';
import type { PassContext } from '../../gl/pass-context.js';
import { type Defines, type Floats, Program, type Texture } from '../../gl/program.js';
import { RenderTarget } from '../../gl/render-target.js';
import type { Sample } from '../../plan/plan.js';
import { newMatrix } from '../../scene/matrix.js';
import type { SubframeImage } from '../blur-stage.js';
import type { InBetweensSettings } from './settings.js';

/** Tiles grow with the picture, so that a motion of the same share of it stays within reach. */
const TILES_ACROSS = 120;
const SMALLEST_TILE = 8;
/** Tiles. How far a smear reaches past a silhouette. */
const REACH = 5;

export type DepthDefines = Record<'DEPTH' | 'REVERSED' | 'MULTISAMPLED', boolean>;

/** What a smear reads. */
export interface FieldUniforms {
  bounds: Floats;
  tileSize: number;
  field: Texture;
  occluders: Texture;
}

interface Uniforms extends FieldUniforms {
  depths: Texture;
  motionVectors: Texture;
  toBefore: Float32Array;
  toAfter: Float32Array;
  viewport: Floats;
  cameraMoves: boolean;
  fixedBackground: boolean;
  silhouettes: Texture;
  radius: number;
}

interface Step {
  readonly result: 'field' | 'silhouettes' | 'occluders';
  readonly program: Program<Uniforms, Defines>;
  readonly target: RenderTarget;
}

const now = newMatrix();
const inverse = newMatrix();
const then = newMatrix();

/** Finds how each pixel of a draw moves, and for each tile what may pass over it. */
export class MotionField {
  readonly uniforms: Uniforms = {
    bounds: [],
    tileSize: 0,
    depths: null,
    field: null,
    occluders: null,
    motionVectors: null,
    toBefore: new Float32Array(16),
    toAfter: new Float32Array(16),
    viewport: [],
    cameraMoves: false,
    fixedBackground: false,
    silhouettes: null,
    radius: REACH,
  };
  readonly #context: PassContext;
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
    viewProjectionAt(now, sample.time);
    if (!mat4.invert(inverse, now)) {
      throw new ZanzoError('bad-argument', 'InBetweens: viewProjectionAt wrote a matrix that has no inverse.');
    }
    for (let end = 0; end < 2; end++) {
      viewProjectionAt(then, end ? sample.after : sample.before);
      uniforms.cameraMoves ||= !mat4.exactEquals(then, now);
      mat4.multiply(end ? uniforms.toAfter : uniforms.toBefore, then, inverse);
    }
    return uniforms.cameraMoves;
  }

  /** Covers the output's region. */
  draw(image: SubframeImage, defines: DepthDefines): void {
    const { gl, output } = this.#context;
    const { uniforms } = this;
    const { x, y, width, height } = output.viewport;
    const { left, bottom, right, top } = output.region;
    uniforms.viewport = [x, y, width, height];
    uniforms.bounds = [left + 0.5, bottom + 0.5, right - 0.5, top - 0.5];
    uniforms.tileSize = Math.max(2 ** Math.round(Math.log2(Math.max(width, height) / TILES_ACROSS)), SMALLEST_TILE);
    uniforms.depths = image.depth;
    uniforms.motionVectors = image.motionVectors;
    for (const { result, program, target } of this.#steps) {
      const cell = result === 'field' ? 2 : uniforms.tileSize;
      const [column, row] = [Math.floor(left / cell), Math.floor(bottom / cell)];
      target.ensure('rgba16f', { width: Math.ceil(output.width / cell), height: Math.ceil(output.height / cell) });
      gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
      gl.viewport(column, row, Math.ceil(right / cell) - column, Math.ceil(top / cell) - row);
      program.draw(uniforms, defines);
      uniforms[result] = target.texture;
    }
  }
}
