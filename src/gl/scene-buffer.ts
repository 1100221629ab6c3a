import { Attachment } from './attachment.js';
import { BOTH_BUFFERS, FIRST_BUFFER, SECOND_BUFFER } from './draw-buffers.js';
import type { DrawCall } from './draw-call.js';
import type { ColorFormat } from './formats.js';
import { openStencilMask } from './overrides.js';
import type { BufferSettings } from './scene-settings.js';
import { depthFormatOf, passSurfaces, type Surface } from './surface.js';
import { Target } from './target.js';

const TRANSPARENT = [0, 0, 0, 0];

function keepWithResolveTarget(multisampled: Target, resolveTarget: Target): void {
  multisampled.needed ||= resolveTarget.framebuffer !== null;
}

/** Stands in for the destination while the scene is drawn: adds depth, stencil and MSAA to a colour target. */
export class SceneBuffer {
  readonly surface: Surface & { format: ColorFormat } = {
    format: 'rgba8',
    alpha: 'premultiplied',
    linear: false,
    unclamped: false,
    holdsPicture: false,
    samples: 0,
    depth: false,
    floatDepth: false,
    stencil: false,
  };
  readonly multisampledColor: Attachment;
  readonly #multisampledSecond: Attachment;
  readonly #call: DrawCall;
  readonly #depth: Attachment;
  /**
   * A framebuffer for each resolve target, all on the same samples. When one framebuffer is resolved into several
   * targets in turn, ANGLE on Vulkan sends the picture to the wrong one from the second round on.
   */
  readonly #multisampled = new Map<Target, Target>();
  readonly #keptDepth: Target;

  /** Two buffers that share depth must be prepared with the same samples, depth and stencil. */
  constructor(call: DrawCall, sharesDepthWith?: SceneBuffer) {
    this.#call = call;
    this.#depth = sharesDepthWith ? sharesDepthWith.#depth : new Attachment(call.device);
    this.multisampledColor = new Attachment(call.device);
    this.#multisampledSecond = new Attachment(call.device);
    this.#keptDepth = new Target(call.device);
  }

  get depthTexture(): WebGLTexture | null {
    return this.#keptDepth.texture;
  }

  /** `covers` says that alpha will be used as coverage, even if the destination is opaque. */
  prepare(settings: BufferSettings, covers = false, format = this.#call.encoding.sceneFormat(covers)): void {
    const { destination, device, depthScope, encoding } = this.#call;
    const { surface } = this;
    const outer = destination.surface;
    surface.format = format;
    surface.alpha = covers && outer.alpha === 'opaque' ? 'premultiplied' : outer.alpha;
    surface.linear = encoding.LINEAR_INPUT;
    surface.unclamped = encoding.UNCLAMPED;
    surface.depth = settings.depth === 'auto' ? outer.depth || depthScope !== null : settings.depth;
    surface.stencil = settings.stencil === 'auto' ? outer.stencil : settings.stencil;
    surface.floatDepth = outer.floatDepth || depthScope?.floatDepth === true;
    const depth = depthFormatOf(surface);

    let samples = settings.samples === 'auto' ? outer.samples : settings.samples;
    if (samples > 1) samples = Math.min(samples, device.capabilities.mostSamples(format));
    if (samples > 1 && depth) samples = Math.min(samples, device.capabilities.mostSamples(depth));
    surface.samples = samples > 1 ? samples : 0;
    if (depth) this.#depth.ensure(depth, destination, surface.samples);
  }

  /** Readies `target` to receive the scene's colour and, given a format, a second output. */
  adopt(target: Target, secondFormat: ColorFormat | null = null): void {
    const { destination, device } = this.#call;
    const { format, samples } = this.surface;
    const depth = depthFormatOf(this.surface) && this.#depth;
    target.secondFormat = secondFormat;
    target.ensure(format, destination, samples ? null : depth);
    if (!samples) return;
    const multisampled =
      this.#multisampled.get(target) ?? new Target(device, this.multisampledColor, this.#multisampledSecond);
    this.#multisampled.set(target, multisampled);
    multisampled.secondFormat = secondFormat;
    multisampled.ensure(format, destination, depth, samples);
    this.#multisampled.forEach(keepWithResolveTarget);
  }

  /** Binds and returns the framebuffer that leads to `target`. */
  open(target: Target): WebGLFramebuffer {
    const framebuffer = this.framebufferFor(target);
    passSurfaces.set(framebuffer, this.surface);
    this.#call.destination.bind(framebuffer);
    return framebuffer;
  }

  /** Like `open`, with every buffer cleared, as on a new frame of a canvas. */
  openBlank(target: Target): WebGLFramebuffer {
    const framebuffer = this.open(target);
    this.clearColor();
    this.clearDepthAndStencil();
    return framebuffer;
  }

  clearColor(buffers = 1): void {
    const { gl } = this.#call.device;
    for (let buffer = 0; buffer < buffers; buffer++) gl.clearBufferfv(gl.COLOR, buffer, TRANSPARENT);
  }

  /** To the game's own clear values, so that a game with reversed depth gets its 0. */
  clearDepthAndStencil(): void {
    const { gl } = this.#call.device;
    if (this.surface.stencil) openStencilMask(this.#call.state);
    gl.clear(gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
  }

  /** Leaves the scene's colour in `target`. */
  close(target: Target): void {
    const { destination, device } = this.#call;
    const { gl } = device;
    if (!this.surface.samples) return;
    const source = this.framebufferFor(target);
    if (!target.secondFormat) return destination.blit(source, target.framebuffer, gl.COLOR_BUFFER_BIT);

    // A blit reads one image, and writes it to every draw buffer.
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target.framebuffer);
    for (let image = 1; image >= 0; image--) {
      gl.readBuffer(gl.COLOR_ATTACHMENT0 + image);
      gl.drawBuffers(image ? SECOND_BUFFER : FIRST_BUFFER);
      destination.blit(source, target.framebuffer, gl.COLOR_BUFFER_BIT);
    }
    gl.drawBuffers(BOTH_BUFFERS);
  }

  /** The depth that was drawn for `target`, good until the next is drawn. Without MSAA it takes no copy. */
  readDepth(target: Target): WebGLTexture | null {
    if (!this.surface.samples) return this.surface.depth ? this.#depth.handle : null;
    this.keepDepth(this.framebufferFor(target));
    return this.depthTexture;
  }

  prepareToReadDepth(): void {
    if (this.surface.samples) this.#keptDepth.keep();
  }

  /** Copies the depth of `framebuffer` to `depthTexture`. */
  keepDepth(framebuffer: WebGLFramebuffer | null): void {
    const { destination, device } = this.#call;
    if (!this.surface.depth) return;
    this.#keptDepth.ensure(this.#depth.format, destination);
    destination.blit(framebuffer, this.#keptDepth.framebuffer, device.gl.DEPTH_BUFFER_BIT);
  }

  framebufferFor(target: Target): WebGLFramebuffer {
    return (this.surface.samples ? this.#multisampled.get(target)! : target).framebuffer!;
  }
}
