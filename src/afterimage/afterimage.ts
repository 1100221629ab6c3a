import { validate, FINITE, FUNCTION, numbers, oneOf, TEXTURE } from '../checks.js';
import { Copier } from '../gl/copy.js';
import type { DrawScene } from '../gl/pass-context.js';
import type { ColorFormat } from '../gl/formats.js';
import { Presenter } from '../gl/presenter.js';
import { OffscreenScene } from '../gl/offscreen/offscreen-scene.js';
import { RenderTarget } from '../gl/render-target.js';
import { Pass } from '../pass.js';
import { checkFrame, type Frame, FrameClock } from '../time/frame-clock.js';
import { Fade } from '../stages/fade/fade.js';
import { History } from '../stages/fade/history.js';
import { SampleFade } from './sample-fade.js';
import { AFTERIMAGE_SCHEMA, type AfterimageOptions, type AfterimageSettings, type Rgba } from './settings.js';

export interface AfterimageFrame extends Frame {
  /** Pixels, right and up, by which the world has moved on the screen since the last frame. Trails move with it. */
  shift?: readonly [x: number, y: number];
}

export interface AfterimageStats {
  /** The history's format and the MSAA samples in use. */
  format: ColorFormat;
  samples: number;
  /** GPU memory held. */
  bytes: number;
}

const OWNER = 'Afterimage';
const SHIFT = numbers(2, FINITE);
const FEEDBACK = oneOf('feedback');
const NO_SHIFT = [0, 0];
const NO_BUFFERS = { samples: 0, depth: false, stencil: false };
const TRANSPARENT = [0, 0, 0, 0];

/** Each option is also a property, which can be set between frames. */
export interface Afterimage extends AfterimageSettings {}

/** Trails that fade to exactly the background, at the same pace at any frame rate. Use one for each view. */
export class Afterimage extends Pass<AfterimageSettings, AfterimageStats> {
  readonly #clock = new FrameClock(OWNER);
  readonly #history = new History(this.context.resources);
  readonly #fade = new Fade(this.context, this.#history);
  readonly #presenter = new Presenter(this.context);
  /** For what leaves a trail, and for the background or the sharp rest of the scene. */
  readonly #scene = new OffscreenScene(this.context);
  readonly #backScene = new OffscreenScene(this.context, this.#scene);
  readonly #back = new RenderTarget(this.context.resources);
  readonly #frames = [new RenderTarget(this.context.resources), new RenderTarget(this.context.resources)];
  readonly #sampleFade = new SampleFade(this.context, this.#scene);
  readonly #copier = new Copier(this.context);
  readonly #view = { framebuffer: null! as WebGLFramebuffer };
  /** What the history was made under. A change makes it meaningless. */
  #kind = -1;

  constructor(gl: WebGL2RenderingContext, options: AfterimageOptions = {}) {
    super(OWNER, gl, AFTERIMAGE_SCHEMA, options, { format: 'rgba16f', samples: 0, bytes: 0 });
  }

  /** With `keepDepth`, the depth of the last frame. */
  get depthTexture(): WebGLTexture | null {
    return this.#scene.depthTexture;
  }

  /**
   * Draws the frame and its trails into the bound framebuffer and viewport. With `drawSharp`, only what `draw` draws
   * leaves a trail: `drawSharp` draws the rest of the scene first, with its clear, and `draw` must not clear.
   */
  render(frame: AfterimageFrame, draw: DrawScene, drawSharp?: DrawScene): void {
    this.#checkFrame(frame);
    validate(OWNER, 'draw', draw, FUNCTION);
    if (drawSharp !== undefined) validate(OWNER, 'drawSharp', drawSharp, FUNCTION);
    this.context.run(this.settings, this.#drawFrame, frame, draw, drawSharp);
  }

  /** In `'feedback'` mode: mixes the history with a picture that is already in a texture, in window coordinates. */
  renderFrom(frame: AfterimageFrame, picture: WebGLTexture): void {
    this.#checkFrame(frame);
    validate(OWNER, 'picture', picture, TEXTURE);
    validate(OWNER, 'mode', this.mode, FEEDBACK, 'bad-option');
    this.context.run(this.settings, this.#drawFrame, frame, picture);
  }

  /** Clears the trails, as for a camera cut. */
  reset(): void {
    this.#clock.reset();
    this.#history.forget();
  }

  #checkFrame(frame: AfterimageFrame): void {
    checkFrame(OWNER, frame);
    if (frame.shift !== undefined) validate(OWNER, 'shift', frame.shift, SHIFT);
  }

  readonly #drawFrame = (frame: AfterimageFrame, source: DrawScene | WebGLTexture, drawSharp?: DrawScene): void => {
    const settings = this.settings;
    const feedback = settings.mode === 'feedback';
    const adds = feedback && settings.mix === 'add';
    const kind = Number(adds) + 2 * Number(drawSharp !== undefined);
    if (kind !== this.#kind) this.#history.forget();
    this.#kind = kind;

    const format = this.#historyFormat(settings, adds);
    this.#scene.prepare(
      typeof source === 'function' ? settings : NO_BUFFERS,
      drawSharp !== undefined,
      feedback ? undefined : format,
    );
    this.#scene.info.holdsPicture = !feedback || drawSharp !== undefined;
    this.#history.advance(this.context.output, this.#clock.advance(frame), frame.shift ?? NO_SHIFT);
    this.#fade.prepare(settings, feedback ? settings.mix : 'blend', format);

    const presenter = this.#presenter;
    presenter.under = drawSharp ? this.#drawBack(drawSharp) : null;
    presenter.scene = null;
    presenter.leastAlpha = 0;
    if (feedback) this.#mixInHistory(source, format, adds);
    else this.#drawOverFade(source as DrawScene, settings);
    presenter.show(this.#history.next.texture);

    this.report.format = format;
    this.report.samples = this.#scene.info.samples;
  };

  #historyFormat({ mode, samples }: AfterimageSettings, adds: boolean): ColorFormat {
    const { resources, output } = this.context;
    const { LINEAR_INPUT, UNCLAMPED } = this.context.encoding;
    // Adding keeps a second copy of the scene, and this leaves room for it.
    if (adds && !LINEAR_INPUT && !UNCLAMPED) return 'rgb10-a2';
    if (!resources.capabilities.rendersHalfFloat) return this.context.encoding.sceneFormat(true);
    // Half floats need not support MSAA, and the game would miss that more than their precision.
    const multisampled = mode !== 'feedback' && (samples === 'auto' ? output.info.samples : samples) > 1;
    return multisampled && !LINEAR_INPUT && !resources.capabilities.mostSamples('rgba16f') ? 'rgba8' : 'rgba16f';
  }

  #drawOverFade(draw: DrawScene, settings: AfterimageSettings): void {
    const { gl } = this.context.resources;
    const scene = this.#scene;
    const { next, moved, repeats } = this.#history;
    const overSharp = this.#presenter.under !== null;
    const scissored = this.context.state.wasOn('SCISSOR_TEST');
    if (overSharp) this.#fade.towardColor(TRANSPARENT);
    else this.#fadeToward(settings.background);

    scene.adopt(next);
    this.#view.framebuffer = scene.open(next);
    if (!overSharp) scene.clearDepthAndStencil();
    if (scissored) {
      // The clear that this stands in for would have obeyed the scissor.
      scene.clearColor();
      gl.enable(gl.SCISSOR_TEST);
    }
    const onlyScales = !settings.tint && settings.fade !== 'brightening' && !this.context.encoding.STRAIGHT_ALPHA;
    this.#sampleFade.draw(this.#fade, onlyScales && !moved && !repeats && !scissored);
    this.#drawInto(next, draw);
  }

  #drawInto(target: RenderTarget, draw: DrawScene): void {
    this.context.drawScene(draw, this.#view);
    this.#scene.close(target);
    if (this.keepDepth) this.#scene.keepDepth(this.#view.framebuffer);
  }

  #fadeToward(background: AfterimageSettings['background']): void {
    const { resources, state } = this.context;
    if (typeof background === 'function')
      return this.#fade.towardImage('rendered', this.#drawBack(background as DrawScene));
    const color =
      background === 'clear-color' ? state.copyOf<Float32Array>(resources.gl.COLOR_CLEAR_VALUE) : background;
    if (TEXTURE.accepts(color)) return this.#fade.towardImage('stretched', color);
    this.#fade.towardColor(color as Rgba);
    this.#presenter.leastAlpha = (color as Rgba)[3];
  }

  #mixInHistory(source: DrawScene | WebGLTexture, format: ColorFormat, adds: boolean): void {
    const { output } = this.context;
    const scene = this.#scene;
    const { next, side } = this.#history;
    const frame = this.#frames[adds ? side : 0];
    const lastFrame = adds ? this.#frames[1 - side].keep().texture : null;
    if (typeof source === 'function') {
      scene.adopt(frame);
      this.#view.framebuffer = scene.open(frame);
      scene.clearColor();
      if (!this.#presenter.under) scene.clearDepthAndStencil();
      this.#drawInto(frame, source as DrawScene);
    } else if (adds) {
      // The next frame needs it too, and by then the caller's texture holds another.
      output.bind(frame.ensure(scene.info.format, output).framebuffer);
      this.#copier.draw(source, null);
    }
    const picture = typeof source === 'function' ? frame.texture : source;

    output.bind(next.ensure(format, output).framebuffer);
    this.#fade.towardImage('rendered', picture, lastFrame);
    this.#fade.draw();
    if (adds) this.#presenter.scene = picture;
  }

  #drawBack(draw: DrawScene): WebGLTexture | null {
    this.#backScene.prepare(this.#scene.info);
    this.#backScene.adopt(this.#back);
    this.#view.framebuffer = this.#backScene.openBlank(this.#back);
    this.context.drawScene(draw, this.#view);
    this.#backScene.close(this.#back);
    return this.#back.texture;
  }
}
