import type { WebGLRenderer, WebGLRenderTarget } from 'three';
import { demand, FINITE } from '../checks.js';
import { ZanzoError } from '../errors.js';
import { Options, type Schema } from '../options.js';
import { FrameClock } from '../shutter/frame-clock.js';
import { Bridge } from './bridge.js';
import { RENDERER } from './kinds.js';

/** What the composers of three and of pmndrs/postprocessing expect of a pass. `Core` is made when the renderer is known. */
export abstract class ComposerPass<Settings extends object, Core extends { dispose(): void }> {
  readonly isPass = true;
  enabled = true;
  needsSwap = false;
  clear = false;
  renderToScreen = false;
  readonly #owner: string;
  readonly #options: Options<Settings>;
  readonly #clock: FrameClock;
  #made: { bridge: Bridge; core: Core; settings: Settings | null } | null = null;
  #inputComesFirst = false;

  /** @internal */
  constructor(owner: string, schema: Schema<Settings>, options: Partial<Settings>) {
    this.#owner = owner;
    this.#clock = new FrameClock(owner);
    this.#options = new Options(owner, schema, options);
    this.#options.exposeOn(this);
  }

  /** Changes several options at once: all of them or, on an error, none. */
  set(options: Partial<Settings>): void {
    this.#options.set(options);
  }

  /** Called by a composer. */
  render(
    renderer: WebGLRenderer,
    first: WebGLRenderTarget | null,
    second: WebGLRenderTarget | null,
    delta?: number,
  ): void {
    if (!first || !second) {
      throw new ZanzoError('bad-argument', `${this.#owner}: render() is for composers. Without one, call draw().`);
    }
    const input = this.#inputComesFirst ? first : second;
    const output = this.renderToScreen ? null : this.needsSwap ? (this.#inputComesFirst ? second : first) : input;
    this.renderBetween(renderer, input, output, delta);
  }

  /** Called by pmndrs's composer only, whose buffers come in the opposite order from three's. */
  initialize(): void {
    this.#inputComesFirst = true;
  }

  /** A pass takes its size from its target, and has no use for the composer's depth. */
  setSize(): void {}
  setDepthTexture(): void {}

  /** Frees what the pass made. As with three's own passes, it makes that again if it is used again. */
  dispose(): void {
    this.#made?.core.dispose();
    this.#made = null;
  }

  /** @internal */
  protected get core(): Core | null {
    return this.#made?.core ?? null;
  }

  /** @internal Returns the bridge and the core for `renderer`, with the current options. */
  protected attach(renderer: WebGLRenderer): { bridge: Bridge; core: Core } {
    demand(this.#owner, 'the renderer', renderer, RENDERER, 'not-webgl2');
    if (this.#made?.bridge.renderer !== renderer) {
      this.#made?.core.dispose();
      const bridge = new Bridge(renderer);
      this.#made = { bridge, core: this.makeCore(bridge.gl), settings: null };
    }
    const settings = this.#options.current;
    if (this.#made.settings !== settings) this.configure(this.#made.core, settings);
    this.#made.settings = settings;
    return this.#made;
  }

  /** @internal Seconds since the last frame, by the wall clock if the caller does not say. */
  protected deltaOr(delta: number | undefined): number {
    if (delta !== undefined) demand(this.#owner, 'delta', delta, FINITE);
    return this.#clock.advance({ time: performance.now() / 1000, delta });
  }

  /** @internal */
  protected abstract makeCore(gl: WebGL2RenderingContext): Core;
  /** @internal */
  protected abstract configure(core: Core, settings: Settings): void;
  /** @internal `output` is null for the canvas. */
  protected abstract renderBetween(
    renderer: WebGLRenderer,
    input: WebGLRenderTarget,
    output: WebGLRenderTarget | null,
    delta?: number,
  ): void;
}
