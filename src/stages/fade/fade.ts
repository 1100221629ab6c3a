import fade from '../../../glsl/fade.frag?raw';
import { ColorProgram } from '../../gl/color-program.js';
import type { PassContext } from '../../gl/pass-context.js';
import type { Defines, Texture } from '../../gl/program.js';
import type { RenderTarget } from '../../gl/render-target.js';
import { FadeInputs, type FadeUniforms, PIXELS } from './fade-inputs.js';
import type { History } from './history.js';

/** Draws the fade into the bound framebuffer. */
export class Fade extends FadeInputs<RenderTarget> {
  readonly #program: ColorProgram<FadeUniforms<Texture>, Defines>;

  constructor(context: PassContext, history: History<RenderTarget>) {
    super(history);
    this.#program = new ColorProgram(context, fade);
  }

  draw(pixels: (typeof PIXELS)[number] = 'all'): void {
    this.defines.PIXELS = PIXELS.indexOf(pixels);
    this.#program.draw(this.uniforms, this.defines);
  }
}
