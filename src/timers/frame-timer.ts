import { FenceTimer } from './fence-timer.js';
import { type OnMeasured, QueryTimer } from './query-timer.js';
import type { TimerContext } from './timer-context.js';

export type TimerKind = 'query' | 'fence';

/** Measures what frames cost the GPU or the CPU, whichever is more. A `Work` says what a frame did. */
export class FrameTimer<Work> {
  /** How the last frame was timed, and the middle of the latest measurement in milliseconds. */
  kind: TimerKind | null = null;
  cost = NaN;
  readonly #context: TimerContext;
  readonly #queries: QueryTimer<Work>;
  readonly #fences: FenceTimer<Work>;
  #startedAt = 0;
  #programsMade = 0;
  #warm = false;

  constructor(context: TimerContext, onMeasured: OnMeasured<Work>) {
    const report: OnMeasured<Work> = (work, least, most) => {
      this.cost = (least + most) / 2;
      onMeasured(work, least, most);
    };
    this.#context = context;
    this.#queries = new QueryTimer(context, report);
    this.#fences = new FenceTimer(context, report);
    context.own({ bytes: 0, release: () => (this.#warm = false) });
  }

  /** Milliseconds that the running frame has taken the CPU, or 0 if it is not measured. */
  get elapsed(): number {
    return this.kind && this.#steady ? performance.now() - this.#startedAt : 0;
  }

  /** Reports the frames that have finished. */
  collect(): void {
    this.#queries.collect();
  }

  /**
   * Runs `frame`, and measures it by `kind` if that can be had. With null it only runs it. `startedAt` is the wall
   * clock at which the pass began to work on the frame.
   */
  measure(kind: TimerKind | null, startedAt: number, frame: () => Work): void {
    this.kind = kind === 'query' && !this.#queries.begin() ? 'fence' : kind;
    if (!this.kind) return void frame();
    if (this.kind === 'fence') this.#fences.begin();
    this.#programsMade = this.#context.programsMade;
    this.#startedAt = startedAt;
    let work: Work | null = null;
    try {
      work = frame();
    } finally {
      const timer = this.kind === 'query' ? this.#queries : this.#fences;
      timer.end(this.#steady ? work : null, performance.now() - this.#startedAt);
      this.#warm = true;
    }
  }

  /** A frame that compiles shaders, the game's first or any of the pass's, says nothing about the next. */
  get #steady(): boolean {
    return this.#warm && this.#programsMade === this.#context.programsMade;
  }
}
