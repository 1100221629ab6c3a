import type { DepthTexture, WebGLRenderTarget } from 'three';
import { copyOutput } from '../gl/copy.js';
import { DepthCopy } from '../gl/output/depth-copy.js';
import type { PassContext } from '../gl/pass-context.js';
import { FADE_SCHEMA, type FadeSettings } from '../stages/fade/settings.js';
import { Trails } from '../stages/fade/trails.js';
import { ComposerPass, type PassFrame } from './composer-pass.js';
import { encodingBetween, encodingOf } from './encodings.js';
import { addDepthTexture, depthIsReversed, depthTextureOf, textureOf, watchEncoders } from './hooks.js';

export type AfterimagePassOptions = Partial<FadeSettings>;

interface Parts {
  readonly trails: Trails;
  readonly depthCopy: DepthCopy;
}

/** Each option is also a property, which can be set between frames. */
export interface AfterimagePass extends FadeSettings {}

/** Trails that fade all the way, at any frame rate, from the picture of the pass before it. `draw` takes the picture that is already drawn. */
export class AfterimagePass extends ComposerPass<FadeSettings, Parts> {
  /** What the pass has given to a composer's buffers. */
  readonly #depthTextures = new Map<DepthTexture, WebGLRenderTarget>();

  constructor(options: AfterimagePassOptions = {}) {
    super('AfterimagePass', FADE_SCHEMA, options);
    watchEncoders();
  }

  override render(...call: Parameters<ComposerPass<FadeSettings, Parts>['render']>): void {
    // It draws in place, but a composer applies a mask only to a pass that swaps.
    const [, , , , masked = false] = call;
    this.needsSwap = masked;
    super.render(...call);
  }

  /** Clears the trails, as for a camera cut. */
  reset(): void {
    this.parts?.trails.history.forget();
  }

  override dispose(): void {
    for (const [depthTexture, target] of this.#depthTextures) {
      if (target.depthTexture === depthTexture) {
        // three makes the framebuffer again on its next use.
        target.dispose();
        target.depthTexture = null;
      }
      depthTexture.dispose();
    }
    this.#depthTextures.clear();
    super.dispose();
  }

  /** @internal */
  protected makeParts(context: PassContext): Parts {
    return { trails: new Trails(context), depthCopy: new DepthCopy(context) };
  }

  /** @internal */
  protected drawFrame({ trails, depthCopy }: Parts, { host, delta, input, output, encoded }: PassFrame): void {
    const { renderer, context } = host;
    const encoding = input ? encodingBetween(renderer, input, output, encoded) : encodingOf(output);
    const inPlace = !input || input === output;
    const drawn = input ?? output;
    const needsDepth = this.mix === 'behind';
    if (needsDepth && input?.depthBuffer && !input.depthTexture) {
      addDepthTexture(renderer, input);
      this.#depthTextures.set(input.depthTexture!, input);
      // An empty run resolves the depth of the samples into it.
      host.run(input, encoding, () => {});
    }
    const draw = (): void => {
      trails.begin(this.settings, delta);
      if (needsDepth) {
        const texture = depthTextureOf(renderer, this.getDepthTexture() ?? drawn?.depthTexture);
        const { samples } = drawn ?? context.output.info;
        trails.fade.useDepth(texture ?? (input ? null : depthCopy.take()), depthIsReversed(renderer), samples);
      }
      trails.mixIn(input ? textureOf(renderer, input) : copyOutput(context, trails.frame), null, inPlace);
    };
    host.run(output, encoding, draw, inPlace);
  }
}
