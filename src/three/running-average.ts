import {
  ConstantAlphaFactor,
  CustomBlending,
  FloatType,
  OneMinusConstantAlphaFactor,
  type ShaderMaterialParameters,
  type Texture,
} from 'three';
import convert from '../../glsl/three/convert.frag?raw';
import type { Host } from './host.js';
import type { Output } from './output.js';
import { COLOR_FUNCTIONS, type Defines, ScreenProgram } from './screen-program.js';
import { type ColorLayout, HALF_FLOATS, SRGB_BYTES, Target } from './target.js';

/** Half floats could drift by half an 8-bit level if they were rounded more often than this. */
const SAFE_IN_HALF_FLOATS = 8;

/** The defines of a shader that writes to the average, from a picture that is encoded for `output`. */
export function toAverage({ encoding }: Output): Defines {
  return { ...encoding, FINAL: true, LINEAR_OUTPUT: true, TO_AVERAGE: true, KEEPS_DEPTH: false };
}

function fromAverage({ encoding, hasDepth }: Output): Defines {
  return { ...encoding, FINAL: true, LINEAR_INPUT: true, FROM_AVERAGE: true, KEEPS_DEPTH: hasDepth };
}

/** The weighted mean of a frame's sub-frames in linear light. Each is blended in by its share of the weight so far. */
export class RunningAverage {
  readonly #host: Host;
  /** One for few sub-frames and one for many, so that a count that wavers does not make them anew. */
  readonly #targets: readonly Target[];
  readonly #convert: ScreenProgram<{ picture: Texture | null; depths: Texture | null }>;
  #target: Target;
  #layout = HALF_FLOATS;
  #output!: Output;
  #weight = 0;

  constructor(host: Host) {
    this.#host = host;
    this.#targets = [(this.#target = new Target(host)), new Target(host)];
    this.#convert = new ScreenProgram(host, COLOR_FUNCTIONS + convert, { picture: null, depths: null });
  }

  compile(output: Output): void {
    this.#convert.materialFor(toAverage(output));
    this.#convert.materialFor(fromAverage(output));
  }

  beginFrame(output: Output, count: number): void {
    const { renderer, rendersHalfFloat } = this.#host;
    const needed = ['EXT_color_buffer_float', 'EXT_float_blend', 'OES_texture_float_linear'];
    const isPrecise = count > SAFE_IN_HALF_FLOATS && needed.every((name) => renderer.extensions.has(name));
    const floats: ColorLayout = { type: FloatType };
    this.#layout = isPrecise ? floats : rendersHalfFloat ? HALF_FLOATS : SRGB_BYTES;
    this.#target = this.#targets[Number(isPrecise)];
    this.#output = output;
    this.#weight = 0;
  }

  /** Binds the average, and returns the state with which the next draw adds a sub-frame of this weight. */
  bindFor(weight: number): ShaderMaterialParameters {
    this.#target.bind(this.#output, this.#layout);
    this.#weight += weight;
    return {
      blending: CustomBlending,
      blendSrc: ConstantAlphaFactor,
      blendDst: OneMinusConstantAlphaFactor,
      blendAlpha: weight / this.#weight || 0,
    };
  }

  /** Adds a sub-frame as it was rendered. Like `show`, it is called inside `Host.drawing`. */
  add(picture: Texture | null, weight: number): void {
    this.#convert.uniforms.picture = picture;
    this.#convert.draw(toAverage(this.#output), this.bindFor(weight));
  }

  /** Writes the mean to the output, with `depth` if there is one. */
  show(depth: Texture | null): void {
    Object.assign(this.#convert.uniforms, { picture: this.#target.texture, depths: depth });
    this.#output.bind();
    this.#convert.draw(fromAverage(this.#output), {
      depthTest: depth !== null,
      depthFunc: this.#host.passingDepthFunc,
    });
  }
}
