import copy from '../../glsl/copy.frag?raw';
import type { DrawCall } from './draw-call.js';
import { testDepth } from './overrides.js';
import { Shader } from './shader.js';

/** Copies colour, depth or both from textures to the bound framebuffer, whatever its format and samples. */
export class Copier {
  readonly #call: DrawCall;
  readonly #shader: Shader;
  readonly #variant = { DEPTH: false };
  readonly #uniforms = { color: null as WebGLTexture | null, depth: null as WebGLTexture | null };

  constructor(call: DrawCall) {
    this.#call = call;
    this.#shader = new Shader(call.device, copy);
  }

  draw(color: WebGLTexture | null, depth: WebGLTexture | null): void {
    const { device, state } = this.#call;
    const { gl } = device;
    this.#variant.DEPTH = depth !== null;
    this.#uniforms.color = color;
    this.#uniforms.depth = depth;
    if (!depth) return this.#shader.draw(this.#variant, this.#uniforms);

    testDepth(state, gl.ALWAYS);
    if (!color) gl.colorMask(false, false, false, false);
    this.#shader.draw(this.#variant, this.#uniforms);
    gl.disable(gl.DEPTH_TEST);
    gl.colorMask(true, true, true, true);
  }
}
