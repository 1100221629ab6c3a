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

  /** Reads the GL state again. Only code that calls `gl`'s methods through references taken before the first pass was made needs it. */
  syncState(): void {
    this.context.state.sync();
  }

  /** Frees what the pass made. */
  dispose(): void {
    this.context.resources.dispose();
  }
}
