import type { Capabilities } from '../../gl/capabilities.js';
import { type ColorFormat, FORMATS } from '../../gl/formats.js';
import type { AccumulationSettings } from './settings.js';

/** The samplers of glsl/accumulate.frag. */
export const LARGEST_BATCH = 8;
/** What a batch and the sums may take of each pixel. With the depth buffer's 4, that is under 128 MB at 1080p. */
const BYTES_PER_PIXEL = 56;
/** How often a sum can be rounded to these formats before it could drift by half an 8-bit level. */
const SAFE_STORES = { rgba16ui: 128, rgba16f: 8 };

export interface Batching {
  readonly sumFormat: ColorFormat;
  /** False for the formats that sum display values, as an old screen did. */
  readonly linear: boolean;
  /** Sub-frames that wait for one summing pass. */
  readonly size: number;
}

export function batchingFor(
  { accumulation, format }: AccumulationSettings,
  subframes: number,
  sceneFormat: ColorFormat,
  capabilities: Capabilities,
  room = Infinity,
): Batching {
  const linear = format !== 'rgb565' && format !== 'rgba8';
  const batchBeside = (sumFormat: ColorFormat): number => {
    const { bytes } = FORMATS[sceneFormat];
    const allowed = Math.min(room, BYTES_PER_PIXEL);
    // One batch needs no sums.
    const fitting =
      subframes <= LARGEST_BATCH && format === 'auto' && subframes * bytes <= allowed
        ? subframes
        : Math.floor((allowed - 2 * FORMATS[sumFormat].bytes) / bytes);
    return accumulation === 'batched' && linear ? Math.min(Math.max(fitting, 1), LARGEST_BATCH) : 1;
  };
  const compact = sceneFormat === 'rgba16f' ? 'rgba16f' : 'rgba16ui';
  const tooManyStores = subframes / batchBeside(compact) > SAFE_STORES[compact];
  let sumFormat: ColorFormat = format === 'auto' ? (tooManyStores ? 'rgba32f' : compact) : format;
  if (sumFormat === 'rgba32f' && !capabilities.rendersFloat) sumFormat = compact;
  if (sumFormat === 'rgba16f' && !capabilities.rendersHalfFloat) sumFormat = compact;
  return { sumFormat, linear, size: Math.ceil(subframes / Math.ceil(subframes / batchBeside(sumFormat))) };
}
