import { FINITE, numbers } from '../../checks.js';
import type { OutputTarget } from './output-target.js';

/** In window pixels. */
export type Bounds = readonly [x: number, y: number, width: number, height: number];

export const BOUNDS = numbers(4, FINITE);

/** The strips around a box. Those below and above it take the corners. */
export const STRIPS = ['below', 'above', 'left', 'right'] as const;

const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

/** Confines the pass's own work to `box`, or to a strip around it. Returns whether that has any pixels. */
export function narrowTo({ visible, region }: OutputTarget, box: Bounds, strip?: (typeof STRIPS)[number]): boolean {
  const left = clamp(Math.floor(box[0]), visible.left, visible.right);
  const right = clamp(Math.ceil(box[0] + box[2]), left, visible.right);
  const bottom = clamp(Math.floor(box[1]), visible.bottom, visible.top);
  const top = clamp(Math.ceil(box[1] + box[3]), bottom, visible.top);
  region.left = !strip ? left : strip === 'right' ? right : visible.left;
  region.right = !strip ? right : strip === 'left' ? left : visible.right;
  region.bottom = strip === 'below' ? visible.bottom : strip === 'above' ? top : bottom;
  region.top = strip === 'below' ? bottom : strip === 'above' ? visible.top : top;
  return region.right > region.left && region.top > region.bottom;
}
