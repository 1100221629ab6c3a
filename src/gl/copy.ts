import copy from '../../glsl/copy.frag?raw';
import type { PassContext } from './pass-context.js';
import { testDepth } from './state/overrides.js';
import { Program } from './program.js';

/** Copies colour, depth or both from textures to the bound framebuffer, whatever its format and samples. */
export class Copier {
  readonly #context: PassContext;
  readonly #shader: Program;
  readonly #variant = { DEPTH: false };
  readonly #uniforms = { color: null as WebGLTexture | null, depth: null as WebGLTexture | null };

  constructor(context: PassContext) {
    this.#context = context;
    this.#shader = new Program(context.resources, copy);
  }

  draw(color: WebGLTexture | null, depth: WebGLTexture | null): void {
    const { resources, state } = this.#context;
    const { gl } = resources;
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
