import { type DepthTexture, type Texture, UnsignedByteType, type WebGLRenderTarget } from 'three';
import fadeShader from '../../glsl/fade.frag?raw';
import { FadeInputs } from '../stages/fade/fade-inputs.js';
import { History } from '../stages/fade/history.js';
import { FADE_SCHEMA, type FadeSettings } from '../stages/fade/settings.js';
import { ComposerPass, type PassFrame } from './composer-pass.js';
import { addDepthTexture, depthIsReversed } from './hooks.js';
import type { Host } from './host.js';
import { Output } from './output.js';
import { OutputCopy } from './output-copy.js';
import { encodingBetween, Present } from './present.js';
import { COLOR_FUNCTIONS, ScreenProgram } from './screen-program.js';
import { HALF_FLOATS, SRGB_BYTES, Target } from './target.js';

export type AfterimagePassOptions = Partial<FadeSettings>;

const NO_SHIFT = [0, 0];

interface Parts {
  readonly history: History<Target>;
  readonly fade: FadeInputs<Target>;
  readonly program: ScreenProgram<object>;
  readonly present: Present;
  /** Copies of the frame. The mix `'add'` needs the last one too, so they take turns. */
  readonly frames: readonly OutputCopy[];
}

/** Each option is also a property, which can be set between frames. */
export interface AfterimagePass extends FadeSettings {}

/** Trails that fade all the way, at any frame rate, from the picture of the pass before it. `draw` takes the picture that is already drawn. */
export class AfterimagePass extends ComposerPass<FadeSettings, Parts> {
  /** What the pass has given to a composer's buffers. */
  readonly #depthTextures = new Map<DepthTexture, WebGLRenderTarget>();
  #adds = false;

  constructor(options: AfterimagePassOptions = {}) {
    super('AfterimagePass', FADE_SCHEMA, options);
  }

  override render(...call: Parameters<ComposerPass<FadeSettings, Parts>['render']>): void {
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
  protected makeParts(host: Host): Parts {
    const history = new History(() => new Target(host));
    const fade = new FadeInputs(history);
    const program = new ScreenProgram(host, COLOR_FUNCTIONS + fadeShader, fade.uniforms);
    this.#depthTextures.clear();
    host.own({ bytes: 0, release: () => this.#takeBackDepthTextures() });
    return { history, fade, program, present: new Present(host), frames: [new OutputCopy(host), new OutputCopy(host)] };
  }

  /** @internal */
  protected drawFrame({ history, fade, program, present, frames }: Parts, frame: PassFrame): void {
    const { host, input, output } = frame;
    if (!this.enabled || output.isEmpty) return;
    const adds = this.mix === 'add';
    const needsDepth = this.mix === 'behind';
    const inPlace = !input || input === output.target;
    if (needsDepth && input?.depthBuffer && !input.depthTexture) this.#addDepthTexture(host, input);
    const source = inPlace ? output : new Output(host, input);
    const encoding = encodingBetween(host, source, output, this.inPmndrs);

    if (adds !== this.#adds) history.forget();
    this.#adds = adds;
    history.advance(source.viewport, frame.delta, NO_SHIFT);
    const bytes = encoding.LINEAR_INPUT ? SRGB_BYTES : { type: UnsignedByteType };
    fade.prepare(this.settings, host.rendersHalfFloat ? 0 : 255);

    let depth: Texture | null = needsDepth ? (this.getDepthTexture() ?? source.target?.depthTexture ?? null) : null;
    // A shader cannot read the depth of a shadow sampler.
    if ((depth as DepthTexture | null)?.compareFunction) depth = null;
    const copy = !input || adds ? frames[adds ? history.side : 0].take(source, true, needsDepth && !depth) : null;
    const picture = copy?.color ?? input!.texture;
    fade.useDepth(depth ?? copy?.depth ?? null, depthIsReversed(host.renderer), source.samples);
    fade.towardImage('rendered', picture, adds ? frames[1 - history.side].keep().texture : null, inPlace);

    host.drawing(() => {
      history.next.bind(source, host.rendersHalfFloat ? HALF_FLOATS : bytes);
      program.draw({ ...encoding, ...fade.defines, FINAL: false });
      present.draw(output, encoding, history.next.texture, adds ? picture : null, inPlace);
    });
    host.resolve(false);
  }

  #addDepthTexture(host: Host, buffer: WebGLRenderTarget): void {
    addDepthTexture(host.renderer, buffer);
    this.#depthTextures.set(buffer.depthTexture!, buffer);
    host.resolve(true);
  }

  #takeBackDepthTextures(): void {
    for (const [depthTexture, buffer] of this.#depthTextures) {
      if (buffer.depthTexture === depthTexture) {
        // three makes the framebuffer again on its next use.
        buffer.dispose();
        buffer.depthTexture = null;
      }
      depthTexture.dispose();
    }
  }
}
