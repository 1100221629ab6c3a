import { either, FINITE, FUNCTION, numbers, oneOf, TEXTURE, validate } from '../checks.js';
import type { ColorFormat } from '../gl/formats.js';
import { type DrawScene, OffscreenScene, TRANSPARENT } from '../gl/offscreen/offscreen-scene.js';
import type { Texture } from '../gl/program.js';
import { RenderTarget } from '../gl/render-target.js';
import { IMAGE_SOURCE } from '../gl/source-uploader.js';
import { Pass } from '../pass.js';
import type { Rgba } from '../stages/fade/settings.js';
import { Trails } from '../stages/fade/trails.js';
import { checkFrame, type Frame, FrameClock } from '../time/frame-clock.js';
import { Foreground } from './foreground.js';
import { GamesClear } from './games-clear.js';
import { SampleFade } from './sample-fade.js';
import { AFTERIMAGE_SCHEMA, type AfterimageOptions, type AfterimageSettings } from './settings.js';
import { SourcePicture } from './source-picture.js';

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
const PICTURE = either(TEXTURE, IMAGE_SOURCE);
const NO_BUFFERS = { samples: 0, depth: false, stencil: false };

/** Each option is also a property, which can be set between frames. */
export interface Afterimage extends AfterimageSettings {}

/** Trails that fade to exactly the background, at the same pace at any frame rate. Use one for each view. */
export class Afterimage extends Pass<AfterimageSettings, AfterimageStats> {
  readonly #clock = new FrameClock(OWNER);
  readonly #trails = new Trails(this.context);
  /** For what leaves a trail, and for the background or the sharp rest of the scene. */
  readonly #scene = new OffscreenScene(this.context);
  readonly #backScene = new OffscreenScene(this.context, this.#scene);
  readonly #back = new RenderTarget(this.context.resources);
  readonly #sampleFade = new SampleFade(this.context, this.#scene);
  readonly #source = new SourcePicture(this.context);
  readonly #foreground = new Foreground(this.context);
  readonly #gamesClear = new GamesClear(this.context);
  /** Whether the history was made with `drawSharp`. A change makes it meaningless. */
  #overSharp = false;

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
    this.context.run(this.settings, () => this.#drawFrame(frame, draw, drawSharp));
  }

  /**
   * In `'feedback'` mode: mixes the history with a finished picture. That is a texture in window coordinates, or a
   * canvas, a video or an image, which is stretched over the viewport.
   */
  renderFrom(frame: AfterimageFrame, picture: WebGLTexture | TexImageSource): void {
    this.#checkFrame(frame);
    validate(OWNER, 'picture', picture, PICTURE);
    validate(OWNER, 'mode', this.mode, FEEDBACK, 'bad-option');
    this.context.run(this.settings, () => {
      if (TEXTURE.accepts(picture)) return this.#drawFrame(frame, picture);
      // First, so that a source that is refused leaves the trails as they were.
      this.#source.upload(picture as TexImageSource);
      this.#drawFrame(frame, this.#source);
    });
  }

  /** Clears the trails, as for a camera cut. */
  reset(): void {
    this.#clock.reset();
    this.#trails.history.forget();
  }

  #checkFrame(frame: AfterimageFrame): void {
    checkFrame(OWNER, frame);
    if (frame.shift !== undefined) validate(OWNER, 'shift', frame.shift, SHIFT);
  }

  #drawFrame(frame: AfterimageFrame, source: DrawScene | SourcePicture | WebGLTexture, drawSharp?: DrawScene): void {
    const { settings } = this;
    const trails = this.#trails;
    const scene = this.#scene;
    const feedback = settings.mode === 'feedback';
    const draw = typeof source === 'function' ? (source as DrawScene) : null;
    const overSharp = drawSharp !== undefined;
    if (overSharp !== this.#overSharp) trails.history.forget();
    this.#overSharp = overSharp;

    const samples = settings.samples === 'auto' ? this.context.output.info.samples : settings.samples;
    const fading = feedback || settings.mix === 'blend' ? settings : { ...settings, mix: 'blend' as const };
    trails.begin(fading, this.#clock.advance(frame), frame.shift, !feedback && samples > 1);
    scene.prepare(draw ? settings : NO_BUFFERS, overSharp, feedback ? undefined : trails.format);
    scene.info.holdsPicture = !feedback || overSharp;
    const sharp = drawSharp ? this.#drawBack(drawSharp) : null;
    if (source === this.#source) trails.mixIn(this.#drawSource());
    else if (feedback) trails.mixIn(draw ? this.#drawBlank(draw) : source, sharp);
    else this.#drawOverFade(draw!, sharp);

    this.report.format = trails.format;
    this.report.samples = scene.info.samples;
  }

  #drawBlank(draw: DrawScene): Texture {
    const scene = this.#scene;
    scene.open(this.#trails.frame);
    scene.clearColor();
    if (!this.#overSharp) scene.clearDepthAndStencil();
    scene.draw(draw);
    const picture = scene.close(this.keepDepth);
    if (this.mix === 'behind') {
      const depth = scene.depthTexture ?? scene.readDepth();
      this.#trails.fade.useDepth(depth, this.context.state.depthIsReversed, scene.info.samples);
      if (!depth && !this.#overSharp) this.#guessDepth(picture);
    }
    scene.discard();
    return picture;
  }

  #drawSource(): Texture {
    const picture = this.#source.drawInto(this.#trails.frame, this.#trails.history.viewport);
    if (this.mix === 'behind') this.#guessDepth(picture);
    return picture;
  }

  #guessDepth(picture: Texture): void {
    const { fade, history } = this.#trails;
    // A 2D picture's edges are antialiased, as with MSAA.
    fade.useDepth(this.#foreground.depthOf(picture, history), true, 4);
  }

  #drawOverFade(draw: DrawScene, sharp: Texture): void {
    const { gl, state, encoding } = this.context;
    const { settings } = this;
    const { history, fade, present } = this.#trails;
    const scene = this.#scene;
    const scissored = state.isOn(gl.SCISSOR_TEST);
    const gamesClear = this.#gamesClear;
    const leastAlpha = this.#fadeToward(sharp ? TRANSPARENT : (gamesClear.color ?? settings.background));
    gamesClear.begin(history.last !== null);
    scene.info.onClear = sharp ? undefined : gamesClear.onClear;

    scene.open(history.next);
    if (!sharp) scene.clearDepthAndStencil();
    if (scissored) {
      // The clear that this stands in for would have obeyed the scissor.
      scene.clearColor();
      gl.enable(gl.SCISSOR_TEST);
    }
    const onlyScales = !settings.tint && settings.fade !== 'brightening' && !encoding.STRAIGHT_ALPHA;
    this.#sampleFade.draw(fade, onlyScales && !history.moved && !history.repeats && !scissored);
    scene.draw(draw);
    const picture = scene.close(settings.keepDepth);
    scene.discard(true);
    present.draw(picture, { under: sharp, leastAlpha: Math.min(leastAlpha, gamesClear.color?.[3] ?? 1) });
  }

  /** Returns the alpha of a background that is one colour, and 0 for any other. */
  #fadeToward(background: AfterimageSettings['background']): number {
    const { fade } = this.#trails;
    if (typeof background === 'function') fade.towardImage('rendered', this.#drawBack(background as DrawScene));
    else if (TEXTURE.accepts(background)) fade.towardImage('stretched', background);
    else {
      const color = background === 'clear-color' ? this.context.state.clearColor.values : (background as Rgba);
      fade.towardColor(color);
      return color[3];
    }
    return 0;
  }

  #drawBack(draw: DrawScene): Texture {
    const scene = this.#backScene;
    scene.prepare(this.#scene.info);
    scene.openBlank(this.#back);
    scene.draw(draw);
    return scene.close();
  }
}
