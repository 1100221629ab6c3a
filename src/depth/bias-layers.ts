import { between } from '../checks.js';

export const MOST_LAYERS = 8;

/** Steps of the buffer in one layer. They cover the rounding of two vertex transforms. */
const FIXED_STEPS = 4;
const FLOAT_STEPS = 16;

export const LAYER = between(-MOST_LAYERS, MOST_LAYERS);

/** The constant part of the bias of `layers`, in steps of the buffer. */
export function stepsFor(layers: number, float: boolean): number {
  // A float step depends on the triangle's nearest corner, and may be twice its neighbour's. Doubling keeps the order.
  return float ? FLOAT_STEPS * (2 ** layers - 1) : FIXED_STEPS * layers;
}
