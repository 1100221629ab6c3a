import accumulate from '../../../glsl/accumulate.frag?raw';
import rectangles from '../../../glsl/rectangles.vert?raw';
import { ColorProgram } from '../../gl/color-program.js';
import { copyOutput } from '../../gl/copy.js';
import type { ColorFormat } from '../../gl/formats.js';
import type { PassContext } from '../../gl/pass-context.js';
import type { Geometry, Texture } from '../../gl/program.js';
import { RenderTarget } from '../../gl/render-target.js';
import type { Plan, Sample } from '../../plan/plan.js';
import type { BlurStage, StageFrame, SubframeImage } from '../blur-stage.js';
import { type Batching, batchingFor, LARGEST_BATCH } from './batching.js';
import type { AccumulationSettings } from './settings.js';

const IMAGES = ['image0', 'image1', 'image2', 'image3', 'image4', 'image5', 'image6', 'image7'] as const;

const DEFINES = {
  BATCH: 1,
  PACKED_SUM: false,
  RGB565_SUM: false,
  LINEAR_SUM: false,
  OVER: false,
  KEEPS_BACKDROP: false,
  TOP_ROW_FIRST: false,
};

interface Uniforms extends Partial<Record<(typeof IMAGES)[number], Texture>> {
  weights: Float32Array;
  batchWeight: number;
  backdrop: Texture;
  sum: Texture;
  sumWeight: number;
}

/** The weighted mean of sub-frames, in linear light. */
export class Accumulator implements BlurStage {
  readonly #context: PassContext;
  readonly #uniforms: Uniforms = {
    weights: new Float32Array(LARGEST_BATCH),
    batchWeight: 0,
    backdrop: null,
    sum: null,
    sumWeight: 0,
  };
  readonly #defines = { ...DEFINES };
  readonly #everywhere: ColorProgram<Uniforms, typeof DEFINES>;
  readonly #inTiles: ColorProgram<Uniforms, typeof DEFINES>;
  /** They take turns. */
  readonly #sums: readonly RenderTarget[];
  readonly #backdrop: RenderTarget;
  readonly #waitingWeights = new Float64Array(LARGEST_BATCH);
  #settings!: AccumulationSettings;
  #batching!: Batching;
  #target: RenderTarget | null = null;
  #tiles?: Geometry;
  #waiting = 0;
  #stores = 0;
  /** The weight of all sub-frames so far. */
  #weight = 0;
  /** What the stored sum must be multiplied by to give the weighted sum of its sub-frames. */
  #storedScale = 0;

  /** `topRowFirst` says that the sub-frames are uploaded pictures, which lie upside down. */
  constructor(context: PassContext, { topRowFirst = false } = {}) {
    this.#defines.TOP_ROW_FIRST = topRowFirst;
    const { resources } = (this.#context = context);
    this.#everywhere = new ColorProgram(context, accumulate);
    this.#inTiles = new ColorProgram(context, accumulate, rectangles);
    this.#sums = [new RenderTarget(resources), new RenderTarget(resources)];
    this.#backdrop = new RenderTarget(resources);
  }

  get format(): ColorFormat {
    return this.#batching.sumFormat;
  }

  begin({ count }: Pick<Plan, 'count'>, { settings, target, room, tiles }: StageFrame): number {
    const { encoding, output, resources } = this.#context;
    const defines = this.#defines;
    const over = settings.composite === 'over';
    this.#settings = settings;
    this.#tiles = tiles;
    this.#batching = batchingFor(settings, count, encoding.sceneFormat(over), resources.capabilities, room);
    this.#target = target && target.ensure(encoding.resultFormat, output);
    defines.PACKED_SUM = this.format === 'rgba16ui';
    defines.RGB565_SUM = this.format === 'rgb565';
    defines.LINEAR_SUM = this.#batching.linear;
    defines.OVER = over;
    defines.KEEPS_BACKDROP = false;
    // Now, and not in mid-game when the count changes.
    for (let batch = 1; batch <= LARGEST_BATCH; batch *= 2) {
      defines.BATCH = batch;
      this.#program.compile(defines);
    }
    this.#uniforms.backdrop = null;
    this.#empty();
    return this.#batching.size;
  }

  add(
    { color, outerPicture }: Pick<SubframeImage, 'color' | 'outerPicture'>,
    sample: Pick<Sample, 'weight' | 'last'>,
  ): void {
    this.#uniforms[IMAGES[this.#waiting]] = color;
    this.#uniforms.backdrop ??= outerPicture;
    this.#waitingWeights[this.#waiting++] = sample.weight;
    this.#weight += sample.weight;
    // The last batch goes straight into the picture, unless a format is forced to show its rounding.
    if (sample.last ? this.#settings.format !== 'auto' : this.#waiting === this.#batching.size) this.#store();
  }

  /** Writes the mean of what was added, however little that is, and starts over. */
  finish(): void {
    const { output } = this.#context;
    if (this.#weight === 0) return;
    this.#weigh(this.#weight);
    const inPlace = (this.#defines.KEEPS_BACKDROP = !this.#target && output.info.holdsPicture);
    if (this.#target) this.#drawInto(this.#target, true);
    else this.#program.drawOutput(this.#uniforms, this.#defines, inPlace, this.#tiles);
    this.#empty();
  }

  get #program(): ColorProgram<Uniforms, typeof DEFINES> {
    return this.#tiles ? this.#inTiles : this.#everywhere;
  }

  #empty(): void {
    this.#uniforms.sum = null;
    this.#waiting = this.#stores = this.#weight = this.#storedScale = 0;
  }

  #store(): void {
    // The only difference between the methods: additive keeps the sum, and the others keep the mean so far.
    const scale = this.#settings.accumulation === 'additive' ? 1 : this.#weight;
    const next = this.#sums[this.#stores++ % 2].ensure(this.format, this.#context.output);
    this.#weigh(scale);
    this.#defines.KEEPS_BACKDROP = false;
    this.#drawInto(next, false);
    this.#uniforms.sum = next.texture;
    this.#storedScale = scale;
    this.#waiting = 0;
  }

  #weigh(divisor: number): void {
    const factor = divisor > 0 ? 1 / divisor : 0;
    const uniforms = this.#uniforms;
    // Few batch sizes mean few programs to compile. Spare slots repeat the first image, at no weight.
    this.#defines.BATCH = 2 ** Math.ceil(Math.log2(this.#waiting || 1));
    uniforms.batchWeight = 0;
    for (let slot = 0; slot < this.#defines.BATCH; slot++) {
      if (slot >= this.#waiting) uniforms[IMAGES[slot]] = uniforms.image0;
      uniforms.batchWeight += uniforms.weights[slot] = slot < this.#waiting ? this.#waitingWeights[slot] * factor : 0;
    }
    uniforms.sumWeight = this.#storedScale * factor;
    // Not before the scene is drawn: a multisampled output would meet the resolve fault noted in OffscreenScene.
    if (this.#defines.OVER) uniforms.backdrop ??= copyOutput(this.#context, this.#backdrop);
  }

  #drawInto(target: RenderTarget, final: boolean): void {
    this.#context.output.bind(target.framebuffer);
    this.#program.draw(this.#uniforms, this.#defines, final, this.#tiles);
  }
}
