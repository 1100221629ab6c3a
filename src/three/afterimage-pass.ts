import { FloatType, HalfFloatType, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import { Afterimage } from '../afterimage/afterimage.js';
import { FADE_SCHEMA, type FadeSettings } from '../afterimage/settings.js';
import { demand, FUNCTION, refuseAsync } from '../checks.js';
import type { SceneView } from '../gl/draw-call.js';
import { inputFor, outputFor, textureOf } from './bridge.js';
import { ComposerPass } from './composer-pass.js';

export type AfterimagePassOptions = Partial<FadeSettings>;

const OWNER = 'AfterimagePass';

function holdsFloats({ texture }: WebGLRenderTarget): boolean {
  return texture.type === HalfFloatType || texture.type === FloatType;
}

/** Only on a change, as setting an option makes garbage. */
function encodeAs(core: Afterimage, input: Afterimage['input'], output: Afterimage['output']): void {
  if (core.input !== input || core.output !== output) core.set({ input, output });
}

/** Each option is also a property, which can be set between frames. */
export interface AfterimagePass extends FadeSettings {}

/** Trails that fade all the way, at any frame rate, from the picture of the pass before it. */
export class AfterimagePass extends ComposerPass<FadeSettings, Afterimage> {
  override needsSwap = true;
  readonly #frame = { time: 0, delta: 0 };
  #drawGame!: () => unknown;

  constructor(options: AfterimagePassOptions = {}) {
    super(OWNER, FADE_SCHEMA, options);
  }

  /** Without a composer: `drawFrame` renders as the game did, to the renderer's current target. */
  draw(renderer: WebGLRenderer, drawFrame: () => void, delta?: number): void {
    demand(OWNER, 'drawFrame', drawFrame, FUNCTION);
    this.#drawGame = drawFrame;
    this.run(renderer, delta);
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
    if (!input) encodeAs(core, inputFor(output), 'same');
    else encodeAs(core, holdsFloats(input) ? 'hdr' : 'linear', outputFor(bridge.renderer, output));
    this.#frame.delta = delta;
    bridge.enter(output);
    try {
      if (!input) core.render(this.#frame, this.#drawRedirected);
      else if (!bridge.gl.isContextLost()) core.renderFrom(this.#frame, textureOf(bridge.renderer, input));
    } finally {
      bridge.leave();
    }
  }

  readonly #drawRedirected = ({ framebuffer }: SceneView): void => {
    this.bridge.redirect(framebuffer);
    refuseAsync(OWNER, this.#drawGame());
    this.bridge.settle();
  };
}
