import copy from '../../../glsl/copy.frag?raw';
import { PresentProgram } from '../../gl/copy.js';
import type { ColorFormat } from '../../gl/formats.js';
import type { PassContext } from '../../gl/pass-context.js';
import { Program, type Texture } from '../../gl/program.js';
import { RenderTarget } from '../../gl/render-target.js';
import { Fade } from './fade.js';
import { History } from './history.js';
import type { FadeSettings } from './settings.js';

const LEVELS: Partial<Record<ColorFormat, number>> = { rgba8: 255, 'srgb8-alpha8': 255, 'rgb10-a2': 1023 };
const NO_SHIFT = [0, 0];

/** Keeps a history of pictures, fades it, and shows it. */
export class Trails {
  readonly history: History<RenderTarget>;
  readonly fade: Fade;
  readonly present: PresentProgram;
  /** The history's. */
  format: ColorFormat = 'rgba16f';
  readonly #context: PassContext;
  /** Not a `CopyProgram`, which would bring the code for depth into a game that has only trails. */
  readonly #copy: Program<{ color: Texture }, { DEPTH: false }>;
  /** The mix `'add'` needs the last frame too, so these take turns. */
  readonly #frames: readonly RenderTarget[];
  #adds = false;

  constructor(context: PassContext) {
    const { resources } = (this.#context = context);
    this.history = new History(() => new RenderTarget(resources));
    resources.onLoss(() => this.history.forget());
    this.fade = new Fade(context, this.history);
    this.present = new PresentProgram(context);
    this.#copy = new Program(resources, copy);
    this.#frames = [new RenderTarget(resources), new RenderTarget(resources)];
  }

  /** A frame that is put here needs no further copy. */
  get frame(): RenderTarget {
    return this.#frames[this.#adds ? this.history.side : 0];
  }

  /** Steps the history by `delta` seconds and `shift` pixels. `multisampled` says that a scene will be drawn into it. */
  begin(settings: FadeSettings, delta: number, shift: ArrayLike<number> = NO_SHIFT, multisampled = false): void {
    const adds = settings.mix === 'add';
    if (adds !== this.#adds) this.history.forget();
    this.#adds = adds;
    this.format = this.#formatFor(multisampled);
    this.history.advance(this.#context.output.viewport, delta, shift);
    this.fade.prepare(settings, LEVELS[this.format] ?? 0);
  }

  /** Mixes the history with a new frame, and shows that over `under`. `inPlace` says that the output holds that frame. */
  mixIn(picture: Texture, under: Texture = null, inPlace = false): void {
    const { output, encoding } = this.#context;
    const { history, frame } = this;
    const lastFrame = this.#adds ? this.#frames[1 - history.side].keep().texture : null;
    if (this.#adds && picture !== frame.texture) {
      // By the next frame, the caller's texture holds another.
      output.bind(frame.ensure(encoding.sceneFormat(), output).framebuffer);
      this.#copy.draw({ color: picture }, { DEPTH: false });
    }
    output.bind(history.next.ensure(this.format, output).framebuffer);
    this.fade.towardImage('rendered', picture, lastFrame, inPlace);
    this.fade.draw();
    // In place, `picture` may be the output's own texture, which a draw to it cannot read.
    const scene = !this.#adds ? null : inPlace ? frame.texture : picture;
    this.present.draw(history.next.texture, { under, scene }, inPlace);
  }

  #formatFor(multisampled: boolean): ColorFormat {
    const { encoding, resources } = this.#context;
    const { capabilities } = resources;
    // Adding keeps a second copy of the scene, and this leaves room for it.
    if (this.#adds && !encoding.LINEAR_INPUT && !encoding.UNCLAMPED) return 'rgb10-a2';
    if (!capabilities.rendersHalfFloat) return encoding.sceneFormat(true);
    // Half floats need not support MSAA, and the game would miss that more than their precision.
    return multisampled && !encoding.LINEAR_INPUT && !capabilities.mostSamples('rgba16f') ? 'rgba8' : 'rgba16f';
  }
}
