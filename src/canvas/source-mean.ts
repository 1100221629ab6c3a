import { ZanzoError } from '../errors.js';
import type { Size } from '../gl/attachment.js';
import type { PassContext } from '../gl/pass-context.js';
import { RenderTarget } from '../gl/render-target.js';
import { sizeOfSource, SourceUploader } from '../gl/source-uploader.js';
import type { Sample } from '../plan/plan.js';
import { Accumulator } from '../stages/accumulate/accumulator.js';
import type { StageFrame } from '../stages/blur-stage.js';

const EXACT: StageFrame = {
  settings: { accumulation: 'batched', format: 'auto', composite: 'replace', spacing: 0 },
  target: null,
  room: Infinity,
};

/** Averages the light of sources onto the context's canvas, which does not change before the last of them is in. */
export class SourceMean {
  readonly #context: PassContext;
  readonly #uploader: SourceUploader;
  readonly #accumulator: Accumulator;
  /** Sources are uploaded straight into the textures that the accumulator reads as a batch. */
  readonly #batch: RenderTarget[] = [];
  #weights: number[] = [];
  #batchSize = 1;
  #size: Size | null = null;

  constructor(context: PassContext) {
    this.#context = context;
    this.#uploader = new SourceUploader(context.resources);
    this.#accumulator = new Accumulator(context, { topRowFirst: true });
  }

  begin(count: number): void {
    this.#batchSize = this.#accumulator.begin({ count }, EXACT);
    this.#weights = [];
    this.#size = null;
  }

  add(source: TexImageSource, { weight, last }: Pick<Sample, 'weight' | 'last'>): void {
    const { gl, resources } = this.#context;
    const size = this.#measure(source);
    const slot = (this.#batch[this.#weights.length] ??= new RenderTarget(resources)).ensure('rgba8', size);
    this.#uploader.upload(source, slot.image);
    if (this.#weights.push(weight) < this.#batchSize && !last) return;

    if (last) this.#fitCanvas(size);
    // Until the end, the output only tells the accumulator its size.
    gl.bindFramebuffer(gl.FRAMEBUFFER, last ? null : slot.framebuffer);
    gl.viewport(0, 0, size.width, size.height);
    this.#context.run({}, () => this.#addBatch(last));
  }

  #addBatch(last: boolean): void {
    this.#weights.splice(0).forEach((weight, index, weights) => {
      const image = { color: this.#batch[index].texture, outerPicture: null };
      this.#accumulator.add(image, { weight, last: last && index === weights.length - 1 });
    });
    if (last) this.#accumulator.finish();
  }

  #measure(source: TexImageSource): Size {
    const { owner } = this.#context;
    const { width, height } = sizeOfSource(owner, source);
    const first = (this.#size ??= { width, height });
    if (width !== first.width || height !== first.height) {
      const change = `from ${first.width}×${first.height} to ${width}×${height}`;
      throw new ZanzoError('bad-argument', `${owner}: the source changed size within a frame, ${change}.`);
    }
    if ((source as Partial<HTMLVideoElement>).seeking) {
      throw new ZanzoError('bad-argument', `${owner}: the video is still seeking. Wait for its 'seeked' event.`);
    }
    return first;
  }

  #fitCanvas({ width, height }: Size): void {
    const { gl, owner } = this.#context;
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    if (gl.drawingBufferWidth === width && gl.drawingBufferHeight === height) return;
    throw new ZanzoError('too-large', `${owner}: the browser refused a canvas of ${width}×${height}.`);
  }
}
