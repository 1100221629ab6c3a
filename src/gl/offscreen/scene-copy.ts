import { Attachment } from '../attachment.js';
import { copyOutput, CopyProgram } from '../copy.js';
import { depthFormatOf, type FramebufferInfo } from '../output/framebuffer-info.js';
import type { PassContext } from '../pass-context.js';
import { RenderTarget } from '../render-target.js';
import type { OffscreenScene } from './offscreen-scene.js';

/** A copy of a drawn scene, with its depth, that other drawing can start from again and again. */
export class SceneCopy {
  readonly target: RenderTarget;
  readonly #context: PassContext;
  readonly #depth: Attachment;
  readonly #copy: CopyProgram;
  /** Null for the output. */
  #source: FramebufferInfo | null = null;

  constructor(context: PassContext) {
    this.#context = context;
    this.target = new RenderTarget(context.resources);
    this.#depth = new Attachment(context.resources);
    this.#copy = new CopyProgram(context);
  }

  /** `from` must be a pass's own framebuffer, as the format of any other's depth cannot be known. */
  capture(from: { framebuffer: WebGLFramebuffer | null; info: FramebufferInfo }): this {
    const { output } = this.#context;
    const format = depthFormatOf((this.#source = from.info));
    // Stencil alone cannot be a texture.
    const depth = format && format !== 'stencil8' ? this.#depth.ensure(format, output) : null;
    this.#blit(from.framebuffer, this.target.ensure(from.info.format!, output, { depth }).framebuffer);
    return this;
  }

  /** Takes the colour of the output, whoever made that. */
  captureOutput(): this {
    this.#source = null;
    copyOutput(this.#context, this.target);
    return this;
  }

  /** Puts the copy into the scene that has just been opened. With MSAA, stencil starts cleared. */
  pasteInto(scene: OffscreenScene): void {
    const { info } = scene;
    const source = this.#source;
    if (source && !source.samples && !info.samples && info.depth && depthFormatOf(info) === depthFormatOf(source)) {
      return this.#blit(this.target.framebuffer, scene.framebuffer);
    }
    // Where only one side is reversed, the other's depth would mean the opposite.
    const comparable = source?.depth && info.floatDepth === source.floatDepth;
    const depth = info.depth && comparable ? this.#depth.handle : null;
    if (info.stencil || !depth) scene.clearDepthAndStencil();
    this.#copy.draw(this.target.texture, depth);
  }

  /** Direct3D copies stencil on the CPU, unless it is all of a buffer that has one sample a pixel. */
  #blit(from: WebGLFramebuffer | null, to: WebGLFramebuffer | null): void {
    const { gl, output } = this.#context;
    const { depth, stencil, samples } = this.#source!;
    const withStencil = depth && stencil && !samples;
    output.blit(from, to, gl.COLOR_BUFFER_BIT | (depth && !withStencil ? gl.DEPTH_BUFFER_BIT : 0));
    if (!withStencil) return;
    const whole = { left: 0, bottom: 0, right: output.width, top: output.height };
    output.blit(from, to, gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT, whole);
  }
}
