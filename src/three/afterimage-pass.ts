import { FloatType, HalfFloatType, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import { Afterimage } from '../afterimage/afterimage.js';
import { FADE_SCHEMA, type FadeSettings } from '../afterimage/settings.js';
import { demand, FUNCTION } from '../checks.js';
import type { SceneView } from '../gl/draw-call.js';
import { type Bridge, inputFor, outputFor, textureOf } from './bridge.js';
import { ComposerPass } from './composer-pass.js';

export type AfterimagePassOptions = Partial<FadeSettings>;

const OWNER = 'AfterimagePass';

/** Each option is also a property, which can be set between frames. */
export interface AfterimagePass extends FadeSettings {}

/** Trails that fade all the way, at any frame rate, from the picture of the pass before it. */
export class AfterimagePass extends ComposerPass<FadeSettings, Afterimage> {
  override needsSwap = true;
  readonly #frame = { time: 0, delta: 0 };
  #bridge!: Bridge;
  #drawFrame!: () => void;

  constructor(options: AfterimagePassOptions = {}) {
    super(OWNER, FADE_SCHEMA, options);
  }

  /** Without a composer: `drawFrame` renders as the game did, to the renderer's current target. */
  draw(renderer: WebGLRenderer, drawFrame: () => void, delta?: number): void {
    const { bridge, core } = this.attach(renderer);
    demand(OWNER, 'drawFrame', drawFrame, FUNCTION);
    const target = renderer.getRenderTarget();
    this.#frame.delta = this.deltaOr(delta);
    this.#bridge = bridge;
    this.#drawFrame = drawFrame;
    if (core.input !== inputFor(target) || core.depth !== 'auto')
      core.set({ input: inputFor(target), output: 'same', depth: 'auto', stencil: 'auto', samples: 'auto' });
    bridge.enter(target);
    try {
      core.render(this.#frame, this.#drawRedirected);
    } finally {
      bridge.leave();
    }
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
  protected renderBetween(
    renderer: WebGLRenderer,
    source: WebGLRenderTarget,
    target: WebGLRenderTarget | null,
    delta?: number,
  ): void {
    const { bridge, core } = this.attach(renderer);
    const input = source.texture.type === HalfFloatType || source.texture.type === FloatType ? 'hdr' : 'linear';
    const output = outputFor(renderer, target);
    this.#frame.delta = this.deltaOr(delta);
    if (core.input !== input || core.output !== output)
      core.set({ input, output, depth: false, stencil: false, samples: 0 });
    if (bridge.gl.isContextLost()) return;
    bridge.enter(target);
    try {
      core.renderFrom(this.#frame, textureOf(renderer, source));
    } finally {
      bridge.leave();
    }
  }

  readonly #drawRedirected = ({ framebuffer }: SceneView): void => {
    this.#bridge.redirect(framebuffer);
    this.#drawFrame();
    this.#bridge.settle();
  };
}
