import type { TimerContext } from './timer-context.js';

/** Gets the milliseconds that a measured frame took at least and at most, some frames later. */
export type OnMeasured<Tag> = (tag: Tag, least: number, most: number) => void;

/** Frames that can be on their way through the GPU at once. */
export const FRAMES_IN_FLIGHT = 8;

interface Timing<Tag> {
  query: WebGLQuery | null;
  waiting: boolean;
  tag: Tag | null;
  cpu: number;
}

/** Times frames with timer queries. */
export class QueryTimer<Tag> {
  readonly bytes = 0;
  readonly #context: TimerContext;
  readonly #onMeasured: OnMeasured<Tag>;
  readonly #timings: Timing<Tag>[] = Array.from({ length: FRAMES_IN_FLIGHT }, () => ({
    query: null,
    waiting: false,
    tag: null,
    cpu: 0,
  }));
  #next = 0;
  #running = false;

  constructor(context: TimerContext, onMeasured: OnMeasured<Tag>) {
    this.#context = context;
    this.#onMeasured = onMeasured;
    context.own(this);
  }

  /** Reports the frames that have finished, oldest first. */
  collect(): void {
    const { gl, capabilities } = this.#context;
    const timer = capabilities.extension('EXT_disjoint_timer_query_webgl2');
    let disjoint: boolean | undefined;
    for (let age = 0; timer && age < FRAMES_IN_FLIGHT; age++) {
      const timing = this.#timings[(this.#next + age) % FRAMES_IN_FLIGHT];
      if (!timing.waiting) continue;
      if (!gl.getQueryParameter(timing.query!, gl.QUERY_RESULT_AVAILABLE)) return;
      timing.waiting = false;
      const cost = Math.max((gl.getQueryParameter(timing.query!, gl.QUERY_RESULT) as number) / 1e6, timing.cpu);
      disjoint ??= gl.getParameter(timer.GPU_DISJOINT_EXT) as boolean;
      // Reading the flag clears it, so the queries that are still in flight are voided now.
      if (disjoint) for (const spoilt of this.#timings) spoilt.tag = null;
      if (timing.tag) this.#onMeasured(timing.tag, cost, cost);
    }
  }

  /** Returns false if there is no timer, or the game's own profiler has the only one. */
  begin(): boolean {
    const { gl, capabilities } = this.#context;
    const timer = capabilities.extension('EXT_disjoint_timer_query_webgl2');
    if (!timer || gl.getQuery(timer.TIME_ELAPSED_EXT, gl.CURRENT_QUERY)) return false;
    for (const timing of this.#timings) timing.query ??= gl.createQuery();
    const timing = this.#timings[this.#next];
    this.#running = !timing.waiting;
    if (this.#running) gl.beginQuery(timer.TIME_ELAPSED_EXT, timing.query!);
    return true;
  }

  /** A null tag drops the measurement. */
  end(tag: Tag | null, cpu: number): void {
    const { gl, capabilities } = this.#context;
    const timer = capabilities.extension('EXT_disjoint_timer_query_webgl2');
    if (!this.#running || !timer) return;
    gl.endQuery(timer.TIME_ELAPSED_EXT);
    const timing = this.#timings[this.#next];
    timing.waiting = true;
    timing.tag = tag;
    timing.cpu = cpu;
    this.#next = (this.#next + 1) % FRAMES_IN_FLIGHT;
    this.#running = false;
  }

  release(): void {
    this.#running = false;
    for (const timing of this.#timings) {
      this.#context.gl.deleteQuery(timing.query);
      timing.query = null;
      timing.waiting = false;
    }
  }
}
