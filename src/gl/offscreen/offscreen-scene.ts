import { refuseAsync } from '../../checks.js';
import { ZanzoError } from '../../errors.js';
import { Attachment } from '../attachment.js';
import type { ColorFormat } from '../formats.js';
import { depthFormatOf, type FramebufferInfo, offscreenInfos } from '../output/framebuffer-info.js';
import type { PassContext } from '../pass-context.js';
import type { Texture } from '../program.js';
import { RenderTarget } from '../render-target.js';
import { openStencilMask } from '../state/overrides.js';
import { BOTH_BUFFERS, FIRST_BUFFER, SECOND_BUFFER } from './draw-buffers.js';
import type { BufferSettings } from './settings.js';

export interface SceneView {
  /** Bind this wherever the draw function would bind `null`, as after a shadow map. */
  readonly framebuffer: WebGLFramebuffer;
}

export type DrawScene = (view: SceneView) => void;

export const TRANSPARENT: [number, number, number, number] = [0, 0, 0, 0];

/**
 * Takes the output's place while the game draws: it adds depth, stencil and MSAA to one colour target after another.
 * For each, call `open`, `draw` and `close`.
 */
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
  /** The one that the game draws into, since the last `open`. */
  framebuffer!: WebGLFramebuffer;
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
  readonly #resolvedDepth: RenderTarget;
  #keepsDepth = false;
  #target!: RenderTarget;

  /** Two scenes that share depth must be prepared with the same samples, depth and stencil. */
  constructor(context: PassContext, sharesDepthWith?: OffscreenScene) {
    const { resources } = (this.#context = context);
    this.#depth = sharesDepthWith ? sharesDepthWith.#depth : new Attachment(resources);
    this.multisampledColor = new Attachment(resources);
    this.#multisampledSecond = new Attachment(resources);
    this.#keptDepth = new RenderTarget(resources);
    this.#resolvedDepth = new RenderTarget(resources);
  }

  /** What `keepDepth` copied in this frame. */
  get depthTexture(): Texture {
    return this.#keepsDepth ? this.#keptDepth.texture : null;
  }

  /** Begins a frame. `covers` says that alpha will be used as coverage, even if the output is opaque. */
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
    this.#keepsDepth = false;
  }

  /** Binds a framebuffer whose colour goes to `target` and, given a format, whose second output goes to its second image. */
  open(target: RenderTarget, secondFormat: ColorFormat | null = null): void {
    const { output, resources } = this.#context;
    const { format, samples } = this.info;
    const depthFormat = depthFormatOf(this.info);
    const depth = depthFormat && this.#depth.ensure(depthFormat, output, samples);
    let drawn = (this.#target = target.ensure(format, output, { secondFormat, depth: samples ? null : depth }));
    if (samples) {
      drawn =
        this.#multisampled.get(target) ?? new RenderTarget(resources, this.multisampledColor, this.#multisampledSecond);
      this.#multisampled.set(target, drawn);
      drawn.ensure(format, output, { secondFormat, depth, samples });
    }
    offscreenInfos.set((this.framebuffer = drawn.framebuffer!), this.info);
    output.bind(this.framebuffer);
  }

  /** Like `open`, with every buffer cleared, as on a new frame of a canvas. */
  openBlank(target: RenderTarget): void {
    this.open(target);
    this.clearColor();
    this.clearDepthAndStencil();
  }

  clearColor(buffer = 0): void {
    const { gl } = this.#context;
    gl.clearBufferfv(gl.COLOR, buffer, TRANSPARENT);
  }

  /** To the game's own clear values, so that a game with reversed depth gets its 0. */
  clearDepthAndStencil(): void {
    const { gl, state } = this.#context;
    if (this.info.stencil) openStencilMask(state);
    gl.clear(gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
  }

  /** Runs the game's draw function under the game's own state. `view` gets the framebuffer, and is its argument. */
  draw<View extends object>(
    draw: (view: View & SceneView) => unknown,
    view = {} as View,
    framebuffer: WebGLFramebuffer | null = this.framebuffer,
  ): void {
    const { gl, owner, output, resources, state } = this.#context;
    (view as { framebuffer: unknown }).framebuffer = framebuffer;
    output.bindForScene(framebuffer);
    state.giveBack();
    const result = draw(view as View & SceneView);

    resources.assertAlive();
    refuseAsync(owner, result);
    if (gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) !== framebuffer) {
      throw new ZanzoError(
        'wrong-framebuffer',
        `${owner}: the draw function returned with another framebuffer bound. ` +
          'Where it binds null, bind the `framebuffer` of its argument.',
      );
    }
    output.noticeViewportOf(draw);
    state.borrow();
  }

  /** Leaves the scene's colour in the target, and returns that. */
  close(keepDepth = false): Texture {
    const { gl, output } = this.#context;
    const target = this.#target;
    if (this.info.samples && !target.secondFormat)
      output.blit(this.framebuffer, target.framebuffer, gl.COLOR_BUFFER_BIT);
    else if (this.info.samples) this.#resolveBoth();
    if (keepDepth) this.#keepsDepth = this.#copyDepth(this.#keptDepth) !== null;
    return target.texture;
  }

  /** The depth that was drawn last, good until the next is drawn. Without MSAA it takes no copy. */
  readDepth(): Texture {
    return this.info.depth && !this.info.samples ? this.#depth.handle : this.#copyDepth(this.#resolvedDepth);
  }

  #copyDepth(into: RenderTarget): Texture {
    const { gl, output } = this.#context;
    if (!this.info.depth) return null;
    output.blit(this.framebuffer, into.ensure(this.#depth.format, output).framebuffer, gl.DEPTH_BUFFER_BIT);
    return into.texture;
  }

  /** A blit reads one image, and writes it to every draw buffer. */
  #resolveBoth(): void {
    const { gl, output } = this.#context;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.framebuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.#target.framebuffer);
    for (let image = 1; image >= 0; image--) {
      gl.readBuffer(gl.COLOR_ATTACHMENT0 + image);
      gl.drawBuffers(image ? SECOND_BUFFER : FIRST_BUFFER);
      output.blit(this.framebuffer, this.#target.framebuffer, gl.COLOR_BUFFER_BIT);
    }
    gl.drawBuffers(BOTH_BUFFERS);
  }
}
