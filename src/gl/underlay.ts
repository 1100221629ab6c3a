import { Attachment } from './attachment.js';
import { Copier } from './copier.js';
import type { DrawCall } from './draw-call.js';
import type { SceneBuffer } from './scene-buffer.js';
import { depthFormatOf, type Surface } from './surface.js';
import { Target } from './target.js';

/** A copy of a drawn scene, with its depth, that other drawing can start from again and again. */
export class Underlay {
  readonly #call: DrawCall;
  readonly #target: Target;
  readonly #depth: Attachment;
  readonly #copier: Copier;
  #source!: Surface;

  constructor(call: DrawCall) {
    this.#call = call;
    this.#target = new Target(call.device);
    this.#depth = new Attachment(call.device);
    this.#copier = new Copier(call);
  }

  get texture(): WebGLTexture | null {
    return this.#target.texture;
  }

  /** `framebuffer` must be a pass's own, as the format of any other's depth cannot be known. */
  capture(framebuffer: WebGLFramebuffer | null, surface: Surface): void {
    const { destination, device } = this.#call;
    const depth = depthFormatOf(surface);
    // Stencil alone cannot be a texture.
    const textureFormat = depth === 'stencil8' ? null : depth;
    this.#source = surface;
    this.#target.ensure(surface.format!, destination, textureFormat && this.#depth.ensure(textureFormat, destination));
    destination.blit(framebuffer, this.#target.framebuffer, this.#allBuffers(device.gl));
  }

  /** Opens `target` in `scene`, holding the copy. With MSAA, stencil starts cleared. */
  openIn(scene: SceneBuffer, target: Target): WebGLFramebuffer {
    const { destination, device } = this.#call;
    const { gl } = device;
    const { surface } = scene;
    const framebuffer = scene.open(target);
    if (!surface.samples && surface.depth && depthFormatOf(surface) === depthFormatOf(this.#source)) {
      destination.blit(this.#target.framebuffer, framebuffer, this.#allBuffers(gl));
      return framebuffer;
    }

    // Where only one side is reversed, the other's depth would mean the opposite.
    const withDepth = surface.depth && this.#source.depth && surface.floatDepth === this.#source.floatDepth;
    if (surface.stencil || !withDepth) scene.clearDepthAndStencil();
    this.#copier.draw(this.#target.texture, withDepth ? this.#depth.handle : null);
    return framebuffer;
  }

  #allBuffers(gl: WebGL2RenderingContext): GLbitfield {
    const { depth, stencil } = this.#source;
    return gl.COLOR_BUFFER_BIT | (depth ? gl.DEPTH_BUFFER_BIT : 0) | (depth && stencil ? gl.STENCIL_BUFFER_BIT : 0);
  }
}
