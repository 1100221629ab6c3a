import { oneOf } from '../../checks.js';
import type { Schema } from '../../options.js';

export type Accumulation = 'batched' | 'average' | 'additive';
export type AccumulationFormat = 'auto' | 'rgb565' | 'rgba8' | 'rgba16f' | 'rgba32f';

export interface AccumulationSettings {
  /**
   * `'batched'` (default, the fastest) sums several sub-frames in one pass. `'average'` mixes each in at opacity 1,
   * 1/2, 1/3 …, and `'additive'` adds each at 1/N.
   */
  accumulation: Accumulation;
  /** The format of the running sum. Default `'auto'`: within 1 level of the exact mean at every count. */
  format: AccumulationFormat;
  /** `'replace'` (default) overwrites the viewport. `'over'` lays the scene over what is there. */
  composite: 'replace' | 'over';
}

export const ACCUMULATION_FIELDS: Schema<AccumulationSettings>['fields'] = {
  accumulation: ['batched', oneOf('batched', 'average', 'additive')],
  format: ['auto', oneOf('auto', 'rgb565', 'rgba8', 'rgba16f', 'rgba32f')],
  composite: ['replace', oneOf('replace', 'over')],
};
