import { find, say } from './dom.js';
import { Plot } from './plot.js';
import type { DemoFrame, View } from './scene.js';
import type { Settings, SideName } from './settings.js';

export type Size = readonly [width: number, height: number];

/** Seconds by which two times may differ through rounding alone. */
const SAME_TIME = 1e-6;

/** One side of a comparison: a canvas with a context of its own, and the label and the plot that go with it. */
export class Side {
  readonly canvas: HTMLCanvasElement;
  /** What the view said of its last frame. */
  limit: string | undefined;
  readonly #plot: Plot | undefined;
  #drawnAt = NaN;
  #drawnWith = '';

  private constructor(
    readonly name: SideName,
    readonly settings: Settings,
    readonly gl: WebGL2RenderingContext,
    readonly view: View,
  ) {
    this.canvas = gl.canvas as HTMLCanvasElement;
    this.#plot = settings.scene.plot && new Plot(name, settings.scene.plot);
  }

  static async create(name: SideName, settings: Settings): Promise<Side> {
    // Preserved, so that a paused picture can be compared without being drawn again.
    const attributes: WebGLContextAttributes = {
      antialias: false,
      preserveDrawingBuffer: true,
      stencil: settings.scene.stencil,
    };
    const gl = find<HTMLCanvasElement>(`canvas.${name}`).getContext('webgl2', attributes);
    if (!gl) throw new Error('It needs WebGL2, which this browser lacks or has switched off.');
    return new Side(name, settings, gl, await settings.scene.createView(gl, settings[name], settings.shared));
  }

  /** Seconds of earlier frames that its picture depends on. */
  get history(): number {
    return this.settings.scene.history?.(this.settings[this.name]) ?? 0;
  }

  /** Whether the canvas has the picture for that time. */
  shows(time: number, size: Size): boolean {
    return this.#drawnAt === time && this.#drawnWith === this.#inputs(size);
  }

  invalidate(): void {
    this.#drawnWith = '';
  }

  draw(frame: DemoFrame, size: Size): void {
    const { canvas } = this;
    const [width, height] = size;
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      this.gl.viewport(0, 0, width, height);
    }
    const follows = Math.abs(frame.time - frame.delta - this.#drawnAt) < SAME_TIME;
    if (!follows) this.view.reset?.();
    this.#drawnAt = frame.time;
    this.#drawnWith = this.#inputs(size);
    this.view.draw(frame);
    this.limit = this.view.limit?.(frame);
  }

  report(): void {
    const label = this.settings.labelOf(this.name);
    say(`.label.${this.name} b`, label);
    say(`.label.${this.name} small`, this.view.status?.() ?? '');
    if (this.view.measurements) this.#plot?.show(label, this.view.measurements());
  }

  #inputs(size: Size): string {
    const { app, shared, [this.name]: values } = this.settings;
    // A picture that has built up over time is given up only for one with other settings.
    return JSON.stringify([values, shared, this.history > 0 ? app.view === 'side-by-side' : [size, app.speed]]);
  }
}
