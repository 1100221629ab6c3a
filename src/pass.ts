import { DrawCall } from './gl/draw-call.js';
import { Options, type Schema } from './options.js';

/** The part of the public surface that is the same for every pass. */
export abstract class Pass<Settings extends object, Stats extends { bytes: number }> {
  /** @internal */
  protected readonly call: DrawCall;
  /** @internal What `stats` shows. */
  protected readonly report: Stats;
  readonly #options: Options<Settings>;

  /** @internal */
  constructor(
    owner: string,
    gl: WebGL2RenderingContext,
    schema: Schema<Settings>,
    options: Partial<Settings>,
    stats: Stats,
  ) {
    this.#options = new Options(owner, schema, options);
    this.#options.exposeOn(this);
    this.call = new DrawCall(owner, gl);
    this.report = stats;
  }

  /** What the last frame did. */
  get stats(): Readonly<Stats> {
    this.report.bytes = this.call.device.bytes;
    return this.report;
  }

  /** @internal */
  protected get settings(): Readonly<Settings> {
    return this.#options.current;
  }

  /** Changes several options at once: all of them or, on an error, none. */
  set(options: Partial<Settings>): void {
    this.#options.set(options);
  }

  /** Call after a lasting change to state that the pass keeps a copy of, or to its destination's attachments. */
  syncState(): void {
    this.call.syncState();
    this.call.depthScope?.syncState();
  }

  /** Frees what the pass made. */
  dispose(): void {
    this.call.device.dispose();
  }
}
