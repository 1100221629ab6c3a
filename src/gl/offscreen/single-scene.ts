import type { PassContext } from '../pass-context.js';
import { RenderTarget } from '../render-target.js';
import { OffscreenScene } from './offscreen-scene.js';
import { SceneCopy } from './scene-copy.js';
import type { BufferSettings } from './settings.js';

/** The offscreen scene of a pass that draws it once a frame. */
export class SingleScene extends OffscreenScene {
  readonly #context: PassContext;
  readonly #target: RenderTarget;
  readonly #outerPicture: SceneCopy;

  constructor(context: PassContext) {
    super(context);
    this.#context = context;
    this.#target = new RenderTarget(context.resources);
    this.#outerPicture = new SceneCopy(context);
  }

  /** Prepares and opens it: blank, or with the picture of the pass around this one. */
  begin(settings: BufferSettings): void {
    const { output } = this.#context;
    const { holdsPicture, format } = output.info;
    // That picture passes through in its own format, as rounding it would stall a fade.
    this.prepare(settings, false, holdsPicture ? format! : undefined);
    this.info.holdsPicture = holdsPicture;
    if (!holdsPicture) return this.openBlank(this.#target);
    this.info.onClear = output.info.onClear;
    this.#outerPicture.capture(output);
    this.open(this.#target);
    this.#outerPicture.pasteInto(this);
  }
}
