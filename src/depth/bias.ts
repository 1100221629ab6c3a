import { reversedContexts } from '../gl/state/depth-scope.js';
import type { PassContext } from '../gl/pass-context.js';
import { offscreenInfos } from '../gl/output/framebuffer-info.js';
import { stepsFor } from './bias-layers.js';

export interface BiasSettings {
  /** How many pixels' worth of a surface's slope each layer moves it. Default 1. */
  biasSlope: number;
  /** A factor on the constant part, which serves surfaces that face the camera. Default 1. */
  biasConstant: number;
  /** The most that a bias may change the stored depth, 0 to 1. Default null, no limit. */
  biasClamp: number | null;
}

/** The attribute through which glsl/chunks/depth.vert gets the bias. A constant attribute reaches every program. */
const BIAS_ATTRIBUTE = 15;

/** Moves what a callback draws toward the camera by whole layers. */
export class Bias {
  readonly #context: PassContext;
  readonly #depthBits = new WeakMap<object, number>();
  /** What the attribute holds. GL starts it so. */
  #attribute = [0, 0, 0, 1];

  constructor(context: PassContext) {
    this.#context = context;
  }

  around<Result>(layer: number, settings: BiasSettings, inShader: boolean, draw: () => Result): Result {
    const undo = this.#apply(layer, settings, inShader);
    try {
      return draw();
    } finally {
      undo();
    }
  }

  #apply(layer: number, { biasSlope, biasConstant, biasClamp }: BiasSettings, inShader: boolean): () => void {
    const { gl, state } = this.#context;
    state.refresh();
    const reversed = reversedContexts.has(gl);
    const size = Math.abs(layer);
    const sign = Math.sign(layer) * (reversed ? 1 : -1);
    const bits = size && this.#bitsOfBoundBuffer();
    const steps = sign * biasConstant * stepsFor(size, bits === 32);
    const slope = sign * biasSlope * size;

    if (inShader && reversed) {
      const outer = this.#attribute;
      const relative = bits === 32 ? steps * 2 ** -23 : 0;
      this.#attribute = [slope, relative, bits === 32 ? 0 : steps * 2 ** -bits, biasClamp ?? 1];
      gl.vertexAttrib4fv(BIAS_ATTRIBUTE, this.#attribute);
      return () => gl.vertexAttrib4fv(BIAS_ATTRIBUTE, (this.#attribute = outer));
    }
    return state.change(() => {
      gl.enable(gl.POLYGON_OFFSET_FILL);
      state.setPolygonOffset(slope, steps, sign * (biasClamp ?? 0));
    });
  }

  #bitsOfBoundBuffer(): number {
    const { gl, state } = this.#context;
    const info = offscreenInfos.get(state.drawFramebuffer!);
    if (info) return info.floatDepth ? 32 : 24;
    const { key } = state.attachments;
    if (!this.#depthBits.has(key)) this.#depthBits.set(key, (gl.getParameter(gl.DEPTH_BITS) as number | null) ?? 24);
    return this.#depthBits.get(key)!;
  }
}
