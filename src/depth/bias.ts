import { between } from '../checks.js';
import { reversedContexts } from '../gl/state/depth-scope.js';
import type { PassContext } from '../gl/pass-context.js';
import { offscreenInfos } from '../gl/output/framebuffer-info.js';

export interface BiasSettings {
  /** How many pixels' worth of a surface's slope each layer moves it. Default 1. */
  biasSlope: number;
  /** A factor on the constant part, which serves surfaces that face the camera. Default 1. */
  biasConstant: number;
  /** The most that a bias may change the stored depth, 0 to 1. Default null, no limit. */
  biasClamp: number | null;
}

export const MOST_LAYERS = 8;

/** The attribute through which glsl/chunks/depth.vert gets the bias. A constant attribute reaches every program. */
const BIAS_ATTRIBUTE = 15;
/** Steps of the buffer in one layer. They cover the rounding of two vertex transforms. */
const FIXED_STEPS = 4;
const FLOAT_STEPS = 16;

export const LAYER = between(-MOST_LAYERS, MOST_LAYERS);

/** The constant part of the bias of `layers`, in steps of the buffer. */
export function stepsFor(layers: number, float: boolean): number {
  // A float step depends on the triangle's nearest corner, and may be twice its neighbour's. Doubling keeps the order.
  return float ? FLOAT_STEPS * (2 ** layers - 1) : FIXED_STEPS * layers;
}

/** Moves what a callback draws toward the camera by whole layers. */
export class Bias {
  readonly #context: PassContext;
  #depthBits = new WeakMap<object, number>();
  /** The bias of the callback that is running. */
  #layer: number | null = null;

  constructor(context: PassContext) {
    this.#context = context;
  }

  forgetFramebuffers(): void {
    this.#depthBits = new WeakMap();
  }

  around<Result>(layer: number, settings: BiasSettings, inShader: boolean, draw: () => Result): Result {
    const { gl, state } = this.#context;
    const outer = this.#layer;
    const wasOn = gl.isEnabled(gl.POLYGON_OFFSET_FILL);
    const factor = outer === null ? state.copyOf(gl.POLYGON_OFFSET_FACTOR) : 0;
    const units = outer === null ? state.copyOf(gl.POLYGON_OFFSET_UNITS) : 0;
    this.#apply(layer, settings, inShader);
    try {
      return draw();
    } finally {
      this.#apply(outer, settings, inShader);
      if (outer === null) gl.polygonOffset(factor, units);
      if (!wasOn) gl.disable(gl.POLYGON_OFFSET_FILL);
    }
  }

  #apply(layer: number | null, { biasSlope, biasConstant, biasClamp }: BiasSettings, inShader: boolean): void {
    const { gl, capabilities } = this.#context.resources;
    this.#layer = layer;
    const reversed = reversedContexts.has(gl);
    const size = Math.abs(layer ?? 0);
    const sign = Math.sign(layer ?? 0) * (reversed ? 1 : -1);
    const bits = size && this.#bitsOfBoundBuffer();
    const steps = sign * biasConstant * stepsFor(size, bits === 32);
    const slope = sign * biasSlope * size;

    if (inShader && reversed) {
      const relative = bits === 32 ? steps * 2 ** -23 : 0;
      gl.vertexAttrib4f(BIAS_ATTRIBUTE, slope, relative, bits === 32 ? 0 : steps * 2 ** -bits, biasClamp ?? 1);
      return;
    }
    const clamped = biasClamp !== null && capabilities.extension('EXT_polygon_offset_clamp');
    gl.enable(gl.POLYGON_OFFSET_FILL);
    if (clamped) clamped.polygonOffsetClampEXT(slope, steps, sign * biasClamp);
    else gl.polygonOffset(slope, steps);
  }

  #bitsOfBoundBuffer(): number {
    const { gl } = this.#context.resources;
    const key = (gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null) ?? gl;
    const info = offscreenInfos.get(key);
    if (info) return info.floatDepth ? 32 : 24;
    if (!this.#depthBits.has(key)) this.#depthBits.set(key, (gl.getParameter(gl.DEPTH_BITS) as number | null) ?? 24);
    return this.#depthBits.get(key)!;
  }
}
