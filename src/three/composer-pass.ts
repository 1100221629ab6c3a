import type { Texture, WebGLRenderer, WebGLRenderTarget } from 'three';
import { validate, FINITE } from '../checks.js';
import { ZanzoError } from '../errors.js';
import { Configurable, type Schema } from '../options.js';
import { FrameClock } from '../time/frame-clock.js';
import { Host } from './host.js';
import { RENDERER } from './objects.js';
import { Output } from './output.js';

export interface PassFrame {
  readonly host: Host;
  readonly delta: number;
  /** Null without a composer. */
  readonly input: WebGLRenderTarget | null;
  readonly output: Output;
  readonly masked: boolean;
}

/** What the composers of three and of pmndrs/postprocessing expect of a pass. `Parts` are made when the renderer is known. */
export abstract class ComposerPass<Settings extends object, Parts> extends Configurable<Settings> {
  readonly isPass = true;
  needsSwap = false;
  /** True, before `addPass`, has pmndrs's composer keep a copy of the scene's depth, which outlasts passes that swap. */
  needsDepthTexture = false;
  /** Of a `MotionBlurPass`, as of `RenderPass`: false draws over what the passes before it left. */
  clear = false;
  renderToScreen = false;
  readonly #owner: string;
  readonly #clock: FrameClock;
  #made: { host: Host; parts: Parts } | null = null;
  /** @internal */
  protected inComposer = false;
  /** @internal */
  protected inPmndrs = false;
  #depthTexture: Texture | null = null;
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
    this.inComposer = this.inPmndrs = true;
    // That of an earlier composer, which `removePass` does not take back.
    this.#depthTexture = null;
  }

  /** Called by a composer. A pass takes its size from its target. */
  setSize(): void {
    this.inComposer = true;
  }

  /** Called by pmndrs's composer, with its copy of the scene's depth while any pass needs one. */
  setDepthTexture(depthTexture: Texture | null): void {
    this.#depthTexture = depthTexture;
  }

  getDepthTexture(): Texture | null {
    return this.#depthTexture;
  }

  /** @internal React Three Fiber sets this on the object of a `<primitive>`, which its composer would drop in silence. */
  set __r3f(value: { type: string; props: { attach?: unknown } }) {
    if (value.type === 'primitive' && !value.props.attach) {
      const message = "a <primitive> does not draw it. Use <MotionBlur>, <Afterimage> or <Ghosts> from 'zanzo/r3f'.";
      throw new ZanzoError('bad-argument', `${this.#owner}: ${message}`);
    }
    Object.defineProperty(this, '__r3f', { value, configurable: true, writable: true });
  }

  /** Frees what the pass made. As with three's own passes, it makes that again if it is used again. */
  dispose(): void {
    this.#made?.host.dispose();
    this.#made = null;
  }

  /** @internal */
  protected get parts(): Parts | undefined {
    return this.#made?.parts;
  }

  /** @internal GPU memory held. */
  protected get bytes(): number {
    return this.#made?.host.bytes ?? 0;
  }

  #run(
    renderer: WebGLRenderer,
    delta: number | undefined,
    input: WebGLRenderTarget | null = null,
    composersOutput: WebGLRenderTarget | null = null,
    masked = false,
  ): void {
    if (delta !== undefined) validate(this.#owner, 'delta', delta, FINITE);
    if (this.#drawing) throw new ZanzoError('reentered', `${this.#owner} was called from one of its own renders.`);
    const { host, parts } = this.prepareFor(renderer);
    if (host.gl.isContextLost()) return;
    const output = input ? new Output(host, composersOutput) : Output.current(host);
    this.#drawing = true;
    try {
      this.drawFrame(parts, { host, delta: this.#clock.tick(delta), input, output, masked });
      host.endFrame();
    } catch (error) {
      // Once the context is lost, any query may answer null and any allocation fail.
      if (!host.gl.isContextLost()) throw error;
    } finally {
      this.#drawing = false;
      // pmndrs's composer leaves the last pass's target bound, and a game may draw its HUD there.
      output.bind();
    }
  }

  /** @internal Makes the parts, or makes them again for another renderer or a restored context. */
  protected prepareFor(renderer: WebGLRenderer): { host: Host; parts: Parts } {
    validate(this.#owner, 'the renderer', renderer, RENDERER, 'not-webgl2');
    if (this.#made?.host.serves(renderer)) return this.#made;
    this.dispose();
    const host = new Host(this.#owner, renderer);
    return (this.#made = { host, parts: this.makeParts(host) });
  }

  /** @internal */
  protected abstract makeParts(host: Host): Parts;
  /** @internal */
  protected abstract drawFrame(parts: Parts, frame: PassFrame): void;
}
