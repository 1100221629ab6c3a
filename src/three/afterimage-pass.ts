import { copyOutput } from '../gl/copy.js';
import type { PassContext } from '../gl/pass-context.js';
import { FADE_SCHEMA, type FadeSettings } from '../stages/fade/settings.js';
import { Trails } from '../stages/fade/trails.js';
import { ComposerPass, type PassFrame } from './composer-pass.js';
import { encodingBetween, encodingOf } from './encodings.js';
import { addDepthTexture, depthIsReversed, depthTextureOf, textureOf, watchEncoders } from './hooks.js';

export type AfterimagePassOptions = Partial<FadeSettings>;

/** Each option is also a property, which can be set between frames. */
export interface AfterimagePass extends FadeSettings {}

/** Trails that fade all the way, at any frame rate, from the picture of the pass before it. `draw` takes the picture that is already drawn. */
export class AfterimagePass extends ComposerPass<FadeSettings, Trails> {
  constructor(options: AfterimagePassOptions = {}) {
    super('AfterimagePass', FADE_SCHEMA, options);
    watchEncoders();
  }

  override render(...call: Parameters<ComposerPass<FadeSettings, Trails>['render']>): void {
    // It draws in place, but a composer applies a mask only to a pass that swaps.
    const [, , , , masked = false] = call;
    this.needsSwap = masked;
    super.render(...call);
  }

  /** Clears the trails, as for a camera cut. */
  reset(): void {
    this.parts?.history.forget();
  }

  /** @internal */
  protected makeParts(context: PassContext): Trails {
    return new Trails(context);
  }

  /** @internal */
  protected drawFrame(trails: Trails, { host, delta, input, output, encoded }: PassFrame): void {
    const { renderer, context } = host;
    const encoding = input ? encodingBetween(renderer, input, output, encoded) : encodingOf(output);
    const inPlace = !input || input === output;
    const drawn = this.mix === 'behind' ? (input ?? output) : null;
    if (drawn === input && input?.depthBuffer && !input.depthTexture) {
      addDepthTexture(renderer, input);
      // An empty run resolves the depth of the samples into it.
      host.run(input, encoding, () => {});
    }
    const draw = (): void => {
      trails.begin(this.settings, delta);
      if (drawn) trails.fade.useDepth(depthTextureOf(renderer, drawn), depthIsReversed(renderer), drawn.samples);
      trails.mixIn(input ? textureOf(renderer, input) : copyOutput(context, trails.frame), null, inPlace);
    };
    host.run(output, encoding, draw, inPlace);
  }
}
