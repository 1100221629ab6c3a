import { Attachment } from '../attachment.js';
import { Copier } from '../copy.js';
import type { PassContext } from '../pass-context.js';
import type { OffscreenScene } from './offscreen-scene.js';
import { depthFormatOf, type FramebufferInfo } from '../output/framebuffer-info.js';
import { RenderTarget } from '../render-target.js';

/** A copy of a drawn scene, with its depth, that other drawing can start from again and again. */
export class SceneCopy {
  readonly #context: PassContext;
  readonly #target: RenderTarget;
  readonly #depth: Attachment;
  readonly #copier: Copier;
  #source!: FramebufferInfo;

  constructor(context: PassContext) {
    this.#context = context;
    this.#target = new RenderTarget(context.resources);
    this.#depth = new Attachment(context.resources);
    this.#copier = new Copier(context);
  }

  get texture(): WebGLTexture | null {
    return this.#target.texture;
  }

  /** `framebuffer` must be a pass's own, as the format of any other's depth cannot be known. */
  capture(framebuffer: WebGLFramebuffer | null, info: FramebufferInfo): void {
    const { output, resources } = this.#context;
    const depth = depthFormatOf(info);
    // Stencil alone cannot be a texture.
    const textureFormat = depth === 'stencil8' ? null : depth;
    this.#source = info;
    this.#target.ensure(info.format!, output, textureFormat && this.#depth.ensure(textureFormat, output));
    output.blit(framebuffer, this.#target.framebuffer, this.#allBuffers(resources.gl));
  }

  /** Opens `target` in `scene`, holding the copy. With MSAA, stencil starts cleared. */
  openIn(scene: OffscreenScene, target: RenderTarget): WebGLFramebuffer {
    const { output, resources } = this.#context;
    const { gl } = resources;
    const { info } = scene;
    const framebuffer = scene.open(target);
    if (!info.samples && info.depth && depthFormatOf(info) === depthFormatOf(this.#source)) {
      output.blit(this.#target.framebuffer, framebuffer, this.#allBuffers(gl));
      return framebuffer;
    }

    // Where only one side is reversed, the other's depth would mean the opposite.
    const withDepth = info.depth && this.#source.depth && info.floatDepth === this.#source.floatDepth;
    if (info.stencil || !withDepth) scene.clearDepthAndStencil();
    this.#copier.draw(this.#target.texture, withDepth ? this.#depth.handle : null);
    return framebuffer;
  }

  #allBuffers(gl: WebGL2RenderingContext): GLbitfield {
    const { depth, stencil } = this.#source;
    return gl.COLOR_BUFFER_BIT | (depth ? gl.DEPTH_BUFFER_BIT : 0) | (depth && stencil ? gl.STENCIL_BUFFER_BIT : 0);
  }
}
