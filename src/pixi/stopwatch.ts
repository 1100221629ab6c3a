import type { Ticker } from 'pixi.js';

/** Seconds. A ticker has the same limit by default. */
const LONGEST_STEP = 0.1;

/** The seconds from one frame to the next: by a ticker that has ticked in between, or else by the page's clock. */
export class Stopwatch {
  #lastTick = NaN;
  #lastCall = NaN;

  lap(ticker: Ticker | null, now = performance.now()): number {
    const ticked = ticker !== null && ticker.lastTime !== this.#lastTick;
    const seconds = ticked ? ticker.deltaMS / 1000 : Math.min((now - this.#lastCall) / 1000, LONGEST_STEP) || 0;
    this.#lastTick = ticker?.lastTime ?? NaN;
    this.#lastCall = now;
    return seconds;
  }
}
