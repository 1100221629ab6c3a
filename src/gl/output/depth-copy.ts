import type { DepthFormat } from '../formats.js';
import type { PassContext } from '../pass-context.js';
import type { Texture } from '../program.js';
import { RenderTarget } from '../render-target.js';
import { depthFormatOf, type FramebufferInfo } from './framebuffer-info.js';

/** A copy needs the exact format, and a browser does not say whether its canvas has stencil bits beside the depth. */
const CANVAS_FORMATS: readonly DepthFormat[] = ['depth24-stencil8', 'depth24'];

const formats = new WeakMap<FramebufferInfo, DepthFormat | null>();

/** A copy of the output's depth, whoever made that. */
export class DepthCopy {
  readonly #context: PassContext;
  readonly #target: RenderTarget;

  constructor(context: PassContext) {
    this.#context = context;
    this.#target = new RenderTarget(context.resources);
  }

  /** False for an output that has no depth, or has it in a format that no pass makes. */
  get isPossible(): boolean {
    const { framebuffer, info } = this.#context.output;
    if (!formats.has(info)) {
      const guesses = !info.depth ? [] : framebuffer ? [depthFormatOf(info)!] : CANVAS_FORMATS;
      formats.set(info, guesses.find((format) => this.#fits(format)) ?? null);
    }
    return formats.get(info) !== null;
  }

  /** Null if it is not possible. */
  take(): Texture {
    return this.isPossible ? this.#blit(formats.get(this.#context.output.info)!) : null;
  }

  /** Only GL's error tells. Reading that stalls, so the answer is kept. */
  #fits(format: DepthFormat): boolean {
    const { gl } = this.#context;
    gl.getError();
    this.#blit(format);
    return gl.getError() === gl.NO_ERROR;
  }

  #blit(format: DepthFormat): Texture {
    const { gl, output } = this.#context;
    output.blit(output.framebuffer, this.#target.ensure(format, output).framebuffer, gl.DEPTH_BUFFER_BIT);
    return this.#target.texture;
  }
}
