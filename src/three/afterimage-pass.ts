import type { WebGLRenderTarget } from 'three';
import { Afterimage } from '../afterimage/afterimage.js';
import { FADE_SCHEMA, type FadeSettings } from '../afterimage/settings.js';
import { textureOf } from './bridge.js';
import { ComposerPass } from './composer-pass.js';
import { encodeAs, encodingBetween, encodingOf } from './encodings.js';

export type AfterimagePassOptions = Partial<FadeSettings>;

const OWNER = 'AfterimagePass';

/** Each option is also a property, which can be set between frames. */
export interface AfterimagePass extends FadeSettings {}

/** Trails that fade all the way, at any frame rate, from the picture of the pass before it. `draw` takes the picture that is already drawn. */
export class AfterimagePass extends ComposerPass<FadeSettings, Afterimage> {
  override needsSwap = true;
  readonly #frame = { time: 0, delta: 0 };

  constructor(options: AfterimagePassOptions = {}) {
    super(OWNER, FADE_SCHEMA, options);
  }

  /** Clears the trails, as for a camera cut. */
  reset(): void {
    this.core?.reset();
  }

  /** @internal */
  protected makeCore(gl: WebGL2RenderingContext): Afterimage {
    return new Afterimage(gl, { mode: 'feedback' });
  }

  /** @internal */
  protected configure(core: Afterimage, settings: FadeSettings): void {
    core.set(settings);
  }

  /** @internal */
  protected drawFrame(
    core: Afterimage,
    delta: number,
    input: WebGLRenderTarget | null,
    output: WebGLRenderTarget | null,
  ): void {
    const { bridge } = this;
    encodeAs(core, input ? encodingBetween(bridge.renderer, input, output, this.inPmndrs) : encodingOf(output));
    this.#frame.delta = delta;
    bridge.enter(output);
    try {
      const picture = input ? textureOf(bridge.renderer, input) : bridge.snapshot.take();
      if (picture && !bridge.gl.isContextLost()) core.renderFrom(this.#frame, picture);
    } finally {
      bridge.leave();
    }
  }
}
