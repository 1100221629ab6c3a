import { FINITE, FUNCTION, validate } from '../checks.js';
import { ZanzoError } from '../errors.js';
import { PassContext } from '../gl/pass-context.js';
import { Configurable, type Schema, withOptions } from '../options.js';
import type { Sample } from '../plan/plan.js';
import { Schedule } from '../plan/schedule.js';
import { checkFrame, type Frame } from '../time/frame-clock.js';
import { exposureFor, SHUTTER_SCHEMA, type ShutterSettings, SUBFRAME_COUNT } from '../time/settings.js';
import { SIGNAL, unlessAborted } from './abort.js';
import { SourceMean } from './source-mean.js';

export interface CanvasBlurSettings extends ShutterSettings {
  /** Draws per frame, 1 to 1024. Default 32. */
  subframes: number;
}

export type CanvasBlurOptions = Partial<CanvasBlurSettings>;

export interface CanvasSubframe {
  /** Draw the picture as it is at this time, in seconds. */
  readonly time: number;
  /** Which of the frame's `count` draws this is, from 0. */
  readonly index: number;
  readonly count: number;
  /** Its share of the picture. The weights of a frame sum to 1. */
  readonly weight: number;
}

/** Draws a sub-frame, and returns what holds it. That is read before the next call, and is never closed. */
export type DrawSource = (sub: CanvasSubframe) => TexImageSource | PromiseLike<TexImageSource>;

const OWNER = 'CanvasBlur';
const SCHEMA: Schema<CanvasBlurSettings> = {
  ...SHUTTER_SCHEMA,
  fields: { ...SHUTTER_SCHEMA.fields, subframes: [32, SUBFRAME_COUNT] },
};
const RENDER_SCHEMA: Schema<{ signal: AbortSignal | undefined }> = { fields: { signal: [undefined, SIGNAL] } };
/** A recorder reads the canvas some tasks after it was drawn. */
const ATTRIBUTES: WebGLContextAttributes = { preserveDrawingBuffer: true, antialias: false, depth: false };

/** Each option is also a property, which can be set between frames. */
export interface CanvasBlur extends CanvasBlurSettings {}

/** Exact motion blur for anything that can draw a given time. A frame depends on nothing but its time and the options. */
export class CanvasBlur extends Configurable<CanvasBlurSettings> {
  /** Shows the last finished frame, at the size of its source. In a worker it is an `OffscreenCanvas`. */
  readonly canvas: HTMLCanvasElement;
  readonly #schedule = new Schedule(OWNER);
  readonly #context: PassContext;
  readonly #mean: SourceMean;
  #rendering = false;
  #wasLost = false;

  constructor(options: CanvasBlurOptions = {}) {
    super(OWNER, SCHEMA, options);
    this.canvas = globalThis.document?.createElement('canvas') ?? new OffscreenCanvas(300, 150);
    const gl = this.canvas.getContext('webgl2', ATTRIBUTES);
    if (!gl) throw new ZanzoError('not-webgl2', `${OWNER}: the browser gave no WebGL2 context.`);
    this.#context = new PassContext(OWNER, gl);
    this.#mean = new SourceMean(this.#context);
    this.canvas.addEventListener('webglcontextlost', (event) => {
      this.#wasLost = true;
      if (!this.#context.resources.disposed) event.preventDefault();
    });
  }

  /** Resolves when `canvas` shows the frame. After an error or an abort, it still shows the frame before. */
  async render(frame: Required<Frame>, draw: DrawSource, options: { signal?: AbortSignal } = {}): Promise<void> {
    checkFrame(OWNER, frame);
    validate(OWNER, 'delta', frame.delta, FINITE);
    validate(OWNER, 'draw', draw, FUNCTION);
    const { signal } = withOptions(OWNER, RENDER_SCHEMA, options);
    if (this.#rendering) throw new ZanzoError('reentered', `${OWNER} is still rendering. Await each frame.`);

    this.#rendering = true;
    this.#wasLost = false;
    try {
      const samples = this.#samplesOf(frame);
      const count = samples.length;
      this.#onGpu(() => this.#mean.begin(count));
      for (const [index, { time, weight }] of samples.entries()) {
        const sub = { time, index, count, weight };
        const source = await (signal ? unlessAborted(signal, () => draw(sub)) : draw(sub));
        this.#onGpu(() => this.#mean.add(source, { weight, last: index === count - 1 }));
      }
    } finally {
      this.#rendering = false;
    }
  }

  /** Frees the GPU memory and the context, of which a page has only a few. The canvas loses its picture. */
  dispose(): void {
    const { resources } = this.#context;
    resources.dispose();
    resources.gl.getExtension('WEBGL_lose_context')?.loseContext();
  }

  /** Earliest first, also when time runs backwards. */
  #samplesOf({ time, delta }: Required<Frame>): Sample[] {
    const { settings } = this;
    const exposure = exposureFor(settings, delta);
    const count = exposure === 0 ? 1 : settings.subframes;
    const sampling = { time, exposure, count, wanted: count, fillsSlices: false, centered: false };
    return this.#schedule.samplesFor(settings, sampling).sort((a, b) => a.time - b.time);
  }

  /** A game can skip a frame when its context is lost. A recording would have a hole in it, so this throws. */
  #onGpu(work: () => void): void {
    const { gl, resources } = this.#context;
    const isLost = (): boolean => this.#wasLost || gl.isContextLost();
    resources.assertAlive();
    try {
      if (!isLost()) work();
    } catch (error) {
      if (!isLost()) throw error;
    }
    if (isLost()) throw new ZanzoError('context-lost', `${OWNER}: the WebGL context was lost. Render the frame again.`);
  }
}
