import { refuseAsync } from '../../checks.js';
import { ZanzoError } from '../../errors.js';
import { Attachment } from '../attachment.js';
import type { ColorFormat } from '../formats.js';
import { depthFormatOf, type FramebufferInfo, offscreenInfos } from '../output/framebuffer-info.js';
import type { PassContext } from '../pass-context.js';
import type { Texture } from '../program.js';
import { RenderTarget } from '../render-target.js';
import { ALL_BUFFERS, BOTH_BUFFERS, DEPTH_AND_STENCIL, FIRST_BUFFER, SECOND_BUFFER } from './draw-buffers.js';
import { LayerBlending } from './layer-blending.js';
import type { BufferSettings } from './settings.js';
import { StandIn } from './stand-in.js';

export interface SceneView {
  /** What the draw function draws into. Binding `null` binds it too. */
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
    onClear: undefined,
    isLayer: false,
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
  readonly #standIn: StandIn;
  #keepsDepth = false;
  #depthIsRead = false;
  #target!: RenderTarget;

  /** Two scenes that share depth must be prepared with the same samples, depth and stencil. */
  constructor(context: PassContext, sharesDepthWith?: OffscreenScene) {
    const { resources } = (this.#context = context);
    this.#depth = sharesDepthWith ? sharesDepthWith.#depth : new Attachment(resources);
    this.multisampledColor = new Attachment(resources);
    this.#multisampledSecond = new Attachment(resources);
    this.#keptDepth = new RenderTarget(resources);
    this.#resolvedDepth = new RenderTarget(resources);
    this.#standIn = new StandIn(context);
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
    info.isLayer = covers || outer.isLayer;
    info.onClear = undefined;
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
    this.#standIn.drawBuffers = secondFormat ? BOTH_BUFFERS : FIRST_BUFFER;
    this.#depthIsRead = false;
  }

  /** Those that the game's draws go to. */
  useDrawBuffers(buffers: GLenum[]): void {
    const { gl, state } = this.#context;
    const bound = state.drawFramebuffer;
    if (bound !== this.framebuffer) gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.framebuffer);
    gl.drawBuffers((this.#standIn.drawBuffers = buffers));
    if (bound !== this.framebuffer) gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, bound);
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

  clearDepthAndStencil(): void {
    const { gl } = this.#context;
    this.#context.clear(gl.DEPTH_BUFFER_BIT | (this.info.stencil ? gl.STENCIL_BUFFER_BIT : 0));
  }

  /** Runs the game's draw function under the game's own state. `view` gets the framebuffer, and is its argument. */
  draw<View extends object>(
    draw: (view: View & SceneView) => unknown,
    view = {} as View,
    framebuffer: WebGLFramebuffer | null = this.framebuffer,
  ): void {
    const { owner, output, resources, state } = this.#context;
    if (this.info.isLayer) state.translation(LayerBlending);
    (view as { framebuffer: unknown }).framebuffer = framebuffer;
    refuseAsync(owner, this.#standIn.around(framebuffer, draw, view as View & SceneView));
    resources.assertAlive();
    if (state.drawFramebuffer !== framebuffer) {
      const message = 'the draw function returned with another framebuffer bound. Bind null before it returns.';
      throw new ZanzoError('wrong-framebuffer', `${owner}: ${message}`);
    }
    output.noticeViewport();
    state.borrow();
    this.#standIn.switchBuffersOn();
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
    this.#depthIsRead = this.info.depth && !this.info.samples;
    return this.#depthIsRead ? this.#depth.handle : this.#copyDepth(this.#resolvedDepth);
  }

  /** After `close`: says that nothing more is read but its textures, so that a tiled GPU need not store the rest. */
  discard(keepsSamples = false): void {
    const { gl, output } = this.#context;
    const { left, bottom, right, top } = output.region;
    const spent = this.#depthIsRead ? null : this.info.samples && !keepsSamples ? ALL_BUFFERS : DEPTH_AND_STENCIL;
    if (!spent) return;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.framebuffer);
    gl.invalidateSubFramebuffer(gl.READ_FRAMEBUFFER, spent, left, bottom, right - left, top - bottom);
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
