import { resizeCanvasToDisplaySize } from 'twgl.js';
import { Comparison } from './comparison.js';
import type { Page, SceneInstance } from './scene.js';
import type { Settings } from './settings.js';

const STEP = 1 / 60;
const LONGEST_DELTA = 0.1;
/** Reading pixels back stalls, so the PSNR follows at this interval, in seconds. */
const PSNR_INTERVAL = 0.4;

/** Runs the scene's clock, and draws one side or both. */
export class Player {
  /** The smoothed time between frames, in milliseconds. */
  frameTime = 1000 * STEP;
  readonly #gl: WebGL2RenderingContext;
  readonly #settings: Settings;
  readonly #page: Page;
  readonly #comparison: Comparison;
  readonly #sides: Partial<Record<'left' | 'right', SceneInstance>> = {};
  #stale = true;
  #clock = 0;
  #measuredAt = -Infinity;

  constructor(gl: WebGL2RenderingContext, settings: Settings, notify: Page['notify']) {
    this.#page = { notify, redraw: () => this.invalidate() };
    this.#gl = gl;
    this.#settings = settings;
    this.#comparison = new Comparison(gl);
  }

  get status(): string {
    const left = this.#side('left').status();
    return this.#settings.app.view === 'single'
      ? left
      : `${left}  |  ${this.#side('right').status()}  |  PSNR ${this.#comparison.psnr.toFixed(1)} dB`;
  }

  invalidate(): void {
    this.#stale = true;
  }

  step(): void {
    this.#settings.app.paused = true;
    this.#settings.app.time += STEP * this.#settings.app.speed;
  }

  /** Returns whether it drew. */
  tick(elapsed: number): boolean {
    const { app, scene } = this.#settings;
    const resized = resizeCanvasToDisplaySize(this.#gl.canvas as HTMLCanvasElement, Math.min(devicePixelRatio, 2));
    if (!app.paused) {
      const delta = Math.min(elapsed, LONGEST_DELTA);
      this.frameTime += 0.1 * (1000 * elapsed - this.frameTime);
      this.#clock += delta;
      app.time += delta * app.speed;
      this.#draw(this.#clock, delta);
    } else if (this.#stale || resized) {
      // A paused picture is made from the settings alone, so that a link shows the same one everywhere.
      this.#clock = 0;
      for (const side of Object.values(this.#sides)) side.reset?.();
      for (let ago = Math.round((scene.history ?? 0) / STEP); ago >= 0; ago--)
        this.#draw(this.#clock - ago * STEP, STEP);
    } else {
      return false;
    }
    this.#stale = false;
    return true;
  }

  readonly #sceneTime = (time: number): number => {
    const { app } = this.#settings;
    return app.time + (time - this.#clock) * app.speed;
  };

  #draw(time: number, delta: number): void {
    const gl = this.#gl;
    const { app } = this.#settings;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    if (app.view === 'single') return this.#side('left').draw({ time, delta }, this.#sceneTime);
    const measures = app.paused ? time === this.#clock : time - this.#measuredAt > PSNR_INTERVAL;
    if (measures) this.#measuredAt = app.paused ? -Infinity : time;
    for (const side of ['left', 'right'] as const) {
      this.#side(side).draw({ time, delta }, this.#sceneTime);
      this.#comparison.capture(side, measures);
    }
    this.#comparison.show(app);
  }

  #side(side: 'left' | 'right'): SceneInstance {
    return (this.#sides[side] ??= this.#settings.scene.create(
      this.#gl,
      this.#settings[side],
      this.#settings.shared,
      this.#page,
    ));
  }
}
