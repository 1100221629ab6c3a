import type { Ticker } from 'pixi.js';
import { FrameClock } from '../time/frame-clock.js';

/** The seconds from one frame to the next: by a ticker that has ticked in between, or else by the page's clock. */
export class Stopwatch extends FrameClock {
  #lastTick = NaN;

  lap(ticker: Ticker | null, now?: number): number {
    const ticked = ticker !== null && ticker.lastTime !== this.#lastTick;
    this.#lastTick = ticker?.lastTime ?? NaN;
    return this.tick(ticked ? ticker.deltaMS / 1000 : undefined, now);
  }
}
