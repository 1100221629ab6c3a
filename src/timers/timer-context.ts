export type TimerExtension = Readonly<Record<'TIME_ELAPSED_EXT' | 'GPU_DISJOINT_EXT', GLenum>>;

/** What the timers need of the pass that they time. */
export interface TimerContext {
  readonly gl: WebGL2RenderingContext;
  readonly capabilities: { extension(name: 'EXT_disjoint_timer_query_webgl2'): TimerExtension | null };
  /** Changes whenever a program is compiled. */
  readonly programsMade: number;
  /** The pass calls `release` when it is disposed of, or has lost its context. */
  own(resource: { readonly bytes: number; release(): void }): void;
}
