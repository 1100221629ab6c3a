import restore from '../../glsl/restore.frag?raw';
import { Attachment } from './attachment.js';
import type { DrawCall } from './draw-call.js';
import type { SceneBuffer } from './scene-buffer.js';
import { Shader } from './shader.js';
import { depthFormatOf, type Surface } from './surface.js';
import { Target } from './target.js';

/** A copy of a drawn scene, with its depth, that other drawing can start from again and again. */
export class Underlay {
  readonly #call: DrawCall;
  readonly #target: Target;
  readonly #depth: Attachment;
  readonly #shader: Shader;
  readonly #variant = { DEPTH: false };
  readonly #uniforms = { color: null as WebGLTexture | null, depth: null as WebGLTexture | null };
  #source!: Surface;

  constructor(call: DrawCall) {
    this.#call = call;
    this.#target = new Target(call.device);
    this.#depth = new Attachment(call.device);
    this.#shader = new Shader(call.device, restore);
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
    const { destination, device, state } = this.#call;
    const { gl } = device;
    const { surface } = scene;
    const framebuffer = scene.open(target);
    if (!surface.samples && surface.depth && depthFormatOf(surface) === depthFormatOf(this.#source)) {
      destination.blit(this.#target.framebuffer, framebuffer, this.#allBuffers(gl));
      return framebuffer;
    }

    // Where only one side is reversed, the other's depth would mean the opposite.
    this.#variant.DEPTH = surface.depth && this.#source.depth && surface.floatDepth === this.#source.floatDepth;
    if (surface.stencil || !this.#variant.DEPTH) scene.clearDepthAndStencil();
    this.#uniforms.color = this.#target.texture;
    this.#uniforms.depth = this.#depth.handle;
    const depthFunction = state.copyOf(gl.DEPTH_FUNC);
    if (this.#variant.DEPTH) gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.ALWAYS);
    try {
      this.#shader.draw(this.#variant, this.#uniforms);
    } finally {
      gl.depthFunc(depthFunction);
      gl.disable(gl.DEPTH_TEST);
    }
    return framebuffer;
  }

  #allBuffers(gl: WebGL2RenderingContext): GLbitfield {
    const { depth, stencil } = this.#source;
    return gl.COLOR_BUFFER_BIT | (depth ? gl.DEPTH_BUFFER_BIT : 0) | (depth && stencil ? gl.STENCIL_BUFFER_BIT : 0);
  }
}
