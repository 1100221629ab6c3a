import type { DemoFrame } from './scene.js';
import type { Settings } from './settings.js';
import type { Stage } from './stage.js';

const STEP = 1 / 60;
const LONGEST_DELTA = 0.1;
/** The frame time is the median of this many, which a stall or a hidden tab does not move. */
const TIMED_FRAMES = 15;

/** Runs the clock, and has the sides draw. */
export class Player {
  readonly #settings: Settings;
  readonly #stage: Stage;
  #intervals: number[] = [];
  #clock = 0;
  #stepped = false;

  constructor(settings: Settings, stage: Stage) {
    this.#settings = settings;
    this.#stage = stage;
  }

  /** The milliseconds between recent frames, or null before enough have been timed. */
  get frameTime(): number | null {
    const { length } = this.#intervals;
    return length < 5 ? null : [...this.#intervals].sort((a, b) => a - b)[length >> 1];
  }

  step(): void {
    this.#settings.app.paused = this.#stepped = true;
    this.#whileGpuLasts(() => this.#advance(STEP, null));
  }

  /** Returns whether there is a new picture. */
  tick(elapsed: number): boolean {
    const { paused } = this.#settings.app;
    let drew = this.#stepped;
    this.#stepped = false;
    if (paused) this.#intervals = [];
    this.#whileGpuLasts(() => {
      if (paused || elapsed === 0) return void (drew = this.#catchUp() || drew);
      this.#intervals = [...this.#intervals, 1000 * elapsed].slice(-TIMED_FRAMES);
      this.#advance(Math.min(elapsed, LONGEST_DELTA), 1000 * elapsed);
      drew = true;
    });
    return drew;
  }

  #advance(delta: number, interval: number | null): void {
    const { app } = this.#settings;
    const { sides, size } = this.#stage;
    this.#clock += delta;
    app.time += delta * app.speed;
    for (const side of sides) side.draw(this.#frameAt(this.#clock, delta, interval), size);
  }

  /** Draws the present on each side that lacks it. In a pause no more frames will come, so the past is drawn first. */
  #catchUp(): boolean {
    const { sides, size } = this.#stage;
    const behind = sides.filter((side) => !side.shows(this.#clock, size));
    for (const side of behind) {
      const pastFrames = this.#settings.app.paused ? Math.round(side.history / STEP) : 0;
      for (let ago = pastFrames; ago >= 0; ago--) side.draw(this.#frameAt(this.#clock - ago * STEP, STEP, null), size);
    }
    return behind.length > 0;
  }

  #frameAt(time: number, delta: number, interval: number | null): DemoFrame {
    const { speed, time: present } = this.#settings.app;
    const clock = this.#clock;
    return { time, delta, speed, interval, sceneTime: (at) => present + (at - clock) * speed };
  }

  /** A lost context has no size, which trips a scene's own code, and it can be lost in the middle of a frame. */
  #whileGpuLasts(draw: () => void): void {
    const isLost = (): boolean => this.#stage.sides.some(({ gl }) => gl.isContextLost());
    try {
      if (!isLost()) draw();
    } catch (error) {
      if (!isLost()) throw error;
    }
  }
}
