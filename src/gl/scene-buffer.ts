import { BOOLEAN, either, oneOf, wholeBetween } from '../checks.js';
import type { Schema } from '../options.js';
import { Attachment } from './attachment.js';
import type { DrawCall } from './draw-call.js';
import { type ColorFormat, depthFormat } from './formats.js';
import { passSurfaces, type Surface } from './surface.js';
import { Target } from './target.js';

/** The buffers that a draw function gets. `'auto'` follows the canvas or framebuffer that the pass draws to. */
export interface SceneSettings {
  /** MSAA samples, 0 for none. Default `'auto'`. `stats.samples` has what the GPU gave. */
  samples: number | 'auto';
  /** Whether the scene has a depth buffer. Default `'auto'`. */
  depth: boolean | 'auto';
  /** Whether the scene has a stencil buffer. Default `'auto'`. */
  stencil: boolean | 'auto';
  /** Keeps the scene's depth in `depthTexture`, at the cost of a copy. Default false. */
  keepDepth: boolean;
}

export const SCENE_FIELDS: Schema<SceneSettings>['fields'] = {
  samples: ['auto', either(wholeBetween(0, 32), oneOf('auto'))],
  depth: ['auto', oneOf(true, false, 'auto')],
  stencil: ['auto', oneOf(true, false, 'auto')],
  keepDepth: [false, BOOLEAN],
};

const TRANSPARENT = [0, 0, 0, 0];
const FARTHEST = [1];

/** Stands in for the destination while the scene is drawn: adds depth, stencil and MSAA to a colour target. */
export class SceneBuffer {
  readonly surface: Surface & { format: ColorFormat } = {
    format: 'rgba8',
    alpha: 'premultiplied',
    unclamped: false,
    samples: 0,
    depth: false,
    floatDepth: false,
    stencil: false,
  };
  readonly #call: DrawCall;
  readonly #depth: Attachment;
  readonly #multisampledColor: Attachment;
  /**
   * A framebuffer for each resolve target, all on the same samples. When one framebuffer is resolved into several
   * targets in turn, ANGLE on Vulkan sends the picture to the wrong one from the second round on.
   */
  readonly #multisampled = new Map<Target, Target>();
  readonly #keptDepth: Target;
  #hasDepthOrStencil = false;

  constructor(call: DrawCall) {
    this.#call = call;
    this.#depth = new Attachment(call.device, 'renderbuffer');
    this.#multisampledColor = new Attachment(call.device, 'renderbuffer');
    this.#keptDepth = new Target(call.device);
  }

  get depthTexture(): WebGLTexture | null {
    return this.#keptDepth.texture;
  }

  prepare(settings: SceneSettings, format: ColorFormat, alpha: Surface['alpha'], unclamped: boolean): void {
    const { destination, device } = this.#call;
    const { surface } = this;
    const outer = destination.surface;
    surface.format = format;
    surface.alpha = alpha;
    surface.unclamped = unclamped;
    surface.depth = settings.depth === 'auto' ? outer.depth : settings.depth;
    surface.stencil = settings.stencil === 'auto' ? outer.stencil : settings.stencil;
    surface.floatDepth = outer.floatDepth;
    const depth = depthFormat(surface.depth, surface.stencil, surface.floatDepth);

    let samples = settings.samples === 'auto' ? outer.samples : settings.samples;
    if (samples > 1) samples = Math.min(samples, device.capabilities.mostSamples(format));
    if (samples > 1 && depth) samples = Math.min(samples, device.capabilities.mostSamples(depth));
    surface.samples = samples > 1 ? samples : 0;

    this.#hasDepthOrStencil = depth !== null;
    if (depth) this.#depth.ensure(depth, destination, surface.samples);
    if (depth && surface.depth && settings.keepDepth) this.#keptDepth.ensure(depth, destination);
  }

  /** Readies `target` to receive the scene's colour. */
  adopt(target: Target): void {
    const { destination, device } = this.#call;
    const { format, samples } = this.surface;
    const depth = this.#hasDepthOrStencil ? this.#depth : null;
    target.ensure(format, destination, samples ? null : depth);
    if (!samples) return;
    if (!this.#multisampled.has(target)) this.#multisampled.set(target, new Target(device, this.#multisampledColor));
    this.#multisampled.get(target)!.ensure(format, destination, depth, samples);
  }

  /** Binds and returns the framebuffer that leads to `target`, with depth and stencil as on a new canvas frame. */
  open(target: Target): WebGLFramebuffer {
    const { gl } = this.#call.device;
    const framebuffer = this.#framebufferFor(target);
    passSurfaces.set(framebuffer, this.surface);
    this.#call.destination.bind(framebuffer);
    if (this.surface.depth) gl.clearBufferfv(gl.DEPTH, 0, FARTHEST);
    if (this.surface.stencil) this.#call.state.clearStencil();
    return framebuffer;
  }

  clearColor(): void {
    const { gl } = this.#call.device;
    gl.clearBufferfv(gl.COLOR, 0, TRANSPARENT);
  }

  /** Leaves the scene's colour in `target`. */
  close(target: Target, keepDepth: boolean): void {
    const { destination, device } = this.#call;
    const source = this.#framebufferFor(target);
    if (this.surface.samples) destination.blit(source, target.framebuffer, device.gl.COLOR_BUFFER_BIT);
    if (keepDepth && this.#keptDepth.needed) {
      destination.blit(source, this.#keptDepth.framebuffer, device.gl.DEPTH_BUFFER_BIT);
    }
  }

  #framebufferFor(target: Target): WebGLFramebuffer {
    return (this.surface.samples ? this.#multisampled.get(target)! : target).framebuffer!;
  }
}
