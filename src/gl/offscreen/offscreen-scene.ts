import { Attachment } from '../attachment.js';
import { BOTH_BUFFERS, FIRST_BUFFER, SECOND_BUFFER } from './draw-buffers.js';
import type { PassContext } from '../pass-context.js';
import type { ColorFormat } from '../formats.js';
import { openStencilMask } from '../state/overrides.js';
import type { BufferSettings } from './settings.js';
import { depthFormatOf, offscreenInfos, type FramebufferInfo } from '../output/framebuffer-info.js';
import { RenderTarget } from '../render-target.js';

const TRANSPARENT = [0, 0, 0, 0];

function keepWithResolveTarget(multisampled: RenderTarget, resolveTarget: RenderTarget): void {
  multisampled.needed ||= resolveTarget.framebuffer !== null;
}

/** Stands in for the destination while the scene is drawn: adds depth, stencil and MSAA to a colour target. */
export class OffscreenScene {
  readonly info: FramebufferInfo & { format: ColorFormat } = {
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
  readonly #context: PassContext;
  readonly #depth: Attachment;
  /**
   * A framebuffer for each resolve target, all on the same samples. When one framebuffer is resolved into several
   * targets in turn, ANGLE on Vulkan sends the picture to the wrong one from the second round on.
   */
  readonly #multisampled = new Map<RenderTarget, RenderTarget>();
  readonly #keptDepth: RenderTarget;

  /** Two buffers that share depth must be prepared with the same samples, depth and stencil. */
  constructor(context: PassContext, sharesDepthWith?: OffscreenScene) {
    this.#context = context;
    this.#depth = sharesDepthWith ? sharesDepthWith.#depth : new Attachment(context.resources);
    this.multisampledColor = new Attachment(context.resources);
    this.#multisampledSecond = new Attachment(context.resources);
    this.#keptDepth = new RenderTarget(context.resources);
  }

  get depthTexture(): WebGLTexture | null {
    return this.#keptDepth.texture;
  }

  /** `covers` says that alpha will be used as coverage, even if the destination is opaque. */
  prepare(settings: BufferSettings, covers = false, format = this.#context.encoding.sceneFormat(covers)): void {
    const { output, resources, depthScope, encoding } = this.#context;
    const { info } = this;
    const outer = output.info;
    info.format = format;
    info.alpha = covers && outer.alpha === 'opaque' ? 'premultiplied' : outer.alpha;
    info.linear = encoding.LINEAR_INPUT;
    info.unclamped = encoding.UNCLAMPED;
    info.depth = settings.depth === 'auto' ? outer.depth || depthScope !== null : settings.depth;
    info.stencil = settings.stencil === 'auto' ? outer.stencil : settings.stencil;
    info.floatDepth = outer.floatDepth || depthScope?.floatDepth === true;
    const depth = depthFormatOf(info);

    let samples = settings.samples === 'auto' ? outer.samples : settings.samples;
    if (samples > 1) samples = Math.min(samples, resources.capabilities.mostSamples(format));
    if (samples > 1 && depth) samples = Math.min(samples, resources.capabilities.mostSamples(depth));
    info.samples = samples > 1 ? samples : 0;
    if (depth) this.#depth.ensure(depth, output, info.samples);
  }

  /** Readies `target` to receive the scene's colour and, given a format, a second output. */
  adopt(target: RenderTarget, secondFormat: ColorFormat | null = null): void {
    const { output, resources } = this.#context;
    const { format, samples } = this.info;
    const depth = depthFormatOf(this.info) && this.#depth;
    target.secondFormat = secondFormat;
    target.ensure(format, output, samples ? null : depth);
    if (!samples) return;
    const multisampled =
      this.#multisampled.get(target) ?? new RenderTarget(resources, this.multisampledColor, this.#multisampledSecond);
    this.#multisampled.set(target, multisampled);
    multisampled.secondFormat = secondFormat;
    multisampled.ensure(format, output, depth, samples);
    this.#multisampled.forEach(keepWithResolveTarget);
  }

  /** Binds and returns the framebuffer that leads to `target`. */
  open(target: RenderTarget): WebGLFramebuffer {
    const framebuffer = this.framebufferFor(target);
    offscreenInfos.set(framebuffer, this.info);
    this.#context.output.bind(framebuffer);
    return framebuffer;
  }

  /** Like `open`, with every buffer cleared, as on a new frame of a canvas. */
  openBlank(target: RenderTarget): WebGLFramebuffer {
    const framebuffer = this.open(target);
    this.clearColor();
    this.clearDepthAndStencil();
    return framebuffer;
  }

  clearColor(buffers = 1): void {
    const { gl } = this.#context.resources;
    for (let buffer = 0; buffer < buffers; buffer++) gl.clearBufferfv(gl.COLOR, buffer, TRANSPARENT);
  }

  /** To the game's own clear values, so that a game with reversed depth gets its 0. */
  clearDepthAndStencil(): void {
    const { gl } = this.#context.resources;
    if (this.info.stencil) openStencilMask(this.#context.state);
    gl.clear(gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
  }

  /** Leaves the scene's colour in `target`. */
  close(target: RenderTarget): void {
    const { output, resources } = this.#context;
    const { gl } = resources;
    if (!this.info.samples) return;
    const source = this.framebufferFor(target);
    if (!target.secondFormat) return output.blit(source, target.framebuffer, gl.COLOR_BUFFER_BIT);

    // A blit reads one image, and writes it to every draw buffer.
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target.framebuffer);
    for (let image = 1; image >= 0; image--) {
      gl.readBuffer(gl.COLOR_ATTACHMENT0 + image);
      gl.drawBuffers(image ? SECOND_BUFFER : FIRST_BUFFER);
      output.blit(source, target.framebuffer, gl.COLOR_BUFFER_BIT);
    }
    gl.drawBuffers(BOTH_BUFFERS);
  }

  /** The depth that was drawn for `target`, good until the next is drawn. Without MSAA it takes no copy. */
  readDepth(target: RenderTarget): WebGLTexture | null {
    if (!this.info.samples) return this.info.depth ? this.#depth.handle : null;
    this.keepDepth(this.framebufferFor(target));
    return this.depthTexture;
  }

  prepareToReadDepth(): void {
    if (this.info.samples) this.#keptDepth.keep();
  }

  /** Copies the depth of `framebuffer` to `depthTexture`. */
  keepDepth(framebuffer: WebGLFramebuffer | null): void {
    const { output, resources } = this.#context;
    if (!this.info.depth) return;
    this.#keptDepth.ensure(this.#depth.format, output);
    output.blit(framebuffer, this.#keptDepth.framebuffer, resources.gl.DEPTH_BUFFER_BIT);
  }

  framebufferFor(target: RenderTarget): WebGLFramebuffer {
    return (this.info.samples ? this.#multisampled.get(target)! : target).framebuffer!;
  }
}
