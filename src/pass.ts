import { PassContext } from './gl/pass-context.js';
import { Configurable, type Schema } from './options.js';

/** The part of the public surface that is the same for every pass. */
export abstract class Pass<Settings extends object, Stats extends { bytes: number }> extends Configurable<Settings> {
  /** @internal */
  protected readonly context: PassContext;
  /** @internal What `stats` shows. */
  protected readonly report: Stats;

  /** @internal */
  constructor(
    owner: string,
    gl: WebGL2RenderingContext,
    schema: Schema<Settings>,
    options: Partial<Settings>,
    stats: Stats,
  ) {
    super(owner, schema, options);
    this.context = new PassContext(owner, gl);
    this.report = stats;
  }

  /** What the last frame did. */
  get stats(): Readonly<Stats> {
    this.report.bytes = this.context.resources.bytes;
    return this.report;
  }

  /** Call after a lasting change to state that the pass keeps a copy of, or to its destination's attachments. */
  syncState(): void {
    this.context.syncState();
    this.context.depthScope?.syncState();
  }

  /** Frees what the pass made. */
  dispose(): void {
    this.context.resources.dispose();
  }
}
