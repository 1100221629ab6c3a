import type { WebGLRenderer, WebGLRenderTarget } from 'three';
import { validate, FINITE } from '../checks.js';
import { ZanzoError } from '../errors.js';
import { Configurable, type Schema } from '../options.js';
import { FrameClock } from '../time/frame-clock.js';
import { Bridge } from './bridge.js';
import { RENDERER } from './objects.js';

/** What the composers of three and of pmndrs/postprocessing expect of a pass. `Core` is made when the renderer is known. */
export abstract class ComposerPass<
  Settings extends object,
  Core extends { dispose(): void },
> extends Configurable<Settings> {
  readonly isPass = true;
  needsSwap = false;
  /** Of a `MotionBlurPass`, as of `RenderPass`: false draws over what the passes before it left. */
  clear = false;
  renderToScreen = false;
  readonly #owner: string;
  readonly #clock: FrameClock;
  #made: { bridge: Bridge; core: Core; settings: Settings | null } | null = null;
  /** @internal */
  protected inPmndrs = false;
  #drawing = false;
  #enabled = true;

  /** @internal */
  constructor(owner: string, schema: Schema<Settings>, options: Partial<Settings>) {
    super(owner, schema, options);
    this.#owner = owner;
    this.#clock = new FrameClock(owner);
  }

  /** A pass that is switched on again starts afresh. */
  get enabled(): boolean {
    return this.#enabled;
  }

  set enabled(enabled: boolean) {
    if (enabled && !this.#enabled) this.reset();
    this.#enabled = enabled;
  }

  /** Without a composer. `delta` is in seconds, and by the wall clock if it is left out. */
  draw(renderer: WebGLRenderer, delta?: number): void {
    this.#run(renderer, delta);
  }

  abstract reset(): void;

  /** Called by a composer. */
  render(
    renderer: WebGLRenderer,
    first: WebGLRenderTarget | null,
    second: WebGLRenderTarget | null,
    delta?: number,
    masked = false,
  ): void {
    if (!first || !second) {
      throw new ZanzoError('bad-argument', `${this.#owner}: render() is for composers. Without one, call draw().`);
    }
    const input = this.inPmndrs ? first : second;
    const output = this.renderToScreen ? null : this.needsSwap ? (this.inPmndrs ? second : first) : input;
    this.#run(renderer, delta, input, output, masked);
  }

  /** Called by pmndrs's composer only, whose buffers come in the opposite order from three's. */
  initialize(): void {
    this.inPmndrs = true;
  }

  /** A pass takes its size from its target, and has no use for the composer's depth. */
  setSize(): void {}
  setDepthTexture(): void {}

  /** Frees what the pass made. As with three's own passes, it makes that again if it is used again. */
  dispose(): void {
    this.#made?.core.dispose();
    this.#made?.bridge.dispose();
    this.#made = null;
  }

  /** @internal */
  protected get core(): Core | null {
    return this.#made?.core ?? null;
  }

  /** @internal GPU memory held beside the core's. */
  protected get bridgeBytes(): number {
    return this.#made?.bridge.bytes ?? 0;
  }

  /** @internal During a frame. */
  protected get bridge(): Bridge {
    return this.#made!.bridge;
  }

  #run(
    renderer: WebGLRenderer,
    delta: number | undefined,
    input: WebGLRenderTarget | null = null,
    composersOutput: WebGLRenderTarget | null = null,
    masked = false,
  ): void {
    validate(this.#owner, 'the renderer', renderer, RENDERER, 'not-webgl2');
    if (delta !== undefined) validate(this.#owner, 'delta', delta, FINITE);
    if (this.#drawing) throw new ZanzoError('reentered', `${this.#owner} was called from one of its own renders.`);
    const core = this.#coreFor(renderer);
    const gamesTarget = this.bridge.begin();
    const output = input ? composersOutput : gamesTarget;
    this.#drawing = true;
    try {
      const seconds = this.#clock.advance({ time: performance.now() / 1000, delta });
      this.drawFrame(core, seconds, input, output, masked);
    } finally {
      this.#drawing = false;
      // pmndrs's composer leaves the last pass's target bound, and a game may draw its HUD there.
      this.#made?.bridge.setTarget(output);
    }
  }

  #coreFor(renderer: WebGLRenderer): Core {
    const { settings } = this;
    if (this.#made?.bridge.renderer !== renderer) {
      this.dispose();
      const bridge = new Bridge(this.#owner, renderer);
      this.#made = { bridge, core: this.makeCore(bridge.gl), settings: null };
    }
    if (this.#made.settings !== settings) this.configure(this.#made.core, settings);
    this.#made.settings = settings;
    return this.#made.core;
  }

  /** @internal */
  protected abstract makeCore(gl: WebGL2RenderingContext): Core;
  /** @internal */
  protected abstract configure(core: Core, settings: Settings): void;
  /** @internal `input` is null without a composer, and `output` for the canvas. */
  protected abstract drawFrame(
    core: Core,
    delta: number,
    input: WebGLRenderTarget | null,
    output: WebGLRenderTarget | null,
    masked: boolean,
  ): void;
}
