import type { Capabilities } from '../../gl/capabilities.js';
import type { Encoding } from '../../gl/output/encoding.js';
import { type ColorFormat, FORMATS } from '../../gl/formats.js';
import type { SumSettings } from '../../motion-blur/settings.js';

/** The samplers of glsl/sum-subframes.frag. */
export const MOST_LAYERS = 8;
/** What layers and sums may take of each pixel. With the depth buffer's 4, that is under 128 MB at 1080p. */
const BYTES_PER_PIXEL = 56;
/** How often a sum can be rounded to these formats before it could drift by half an 8-bit level. */
const SAFE_STORES = { rgba16ui: 128, rgba16f: 8 };

/** The formats and the batch size that a frame uses. One object, updated in place. */
export class Batching {
  layerFormat: ColorFormat = 'rgba8';
  sumFormat: ColorFormat = 'rgba16ui';
  /** Sub-frames that wait in layers for one summing pass. */
  layers = 1;
  /** Textures for the running sum, which take turns. None when one batch is the whole frame. */
  sums = 0;
  /** Whether even the last sub-frames pass through the sum's format, so that its rounding shows. */
  storesAll = false;
  additive = false;
  linearSum = true;
  over = false;

  update(settings: SumSettings, subframes: number, encoding: Encoding, capabilities: Capabilities): void {
    const { accumulation, format } = settings;
    this.linearSum = format !== 'rgb565' && format !== 'rgba8';
    this.additive = accumulation === 'additive';
    this.storesAll = format !== 'auto';
    this.over = settings.composite === 'over';
    this.layerFormat = encoding.sceneFormat(this.over);

    const batched = accumulation === 'batched' && this.linearSum;
    const compact = encoding.UNCLAMPED ? 'rgba16f' : 'rgba16ui';
    const tooManyStores = subframes / (batched ? this.#layersBeside(compact) : 1) > SAFE_STORES[compact];
    this.sumFormat = format === 'auto' ? (tooManyStores ? 'rgba32f' : compact) : format;
    if (this.sumFormat === 'rgba32f' && !capabilities.rendersFloat) this.sumFormat = compact;
    if (this.sumFormat === 'rgba16f' && !capabilities.rendersHalfFloat) this.sumFormat = compact;

    const batches = Math.ceil(subframes / (batched ? this.#layersBeside(this.sumFormat) : 1));
    this.layers = Math.ceil(subframes / batches);
    this.sums = Math.min(this.storesAll ? batches : batches - 1, 2);
  }

  #layersBeside(sumFormat: ColorFormat): number {
    const room = BYTES_PER_PIXEL - 2 * FORMATS[sumFormat].bytes;
    return Math.min(Math.floor(room / FORMATS[this.layerFormat].bytes), MOST_LAYERS);
  }
}
