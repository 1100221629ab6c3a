import { type Check, validate } from '../checks.js';
import { ZanzoError } from '../errors.js';

/** A function gets the position in the exposure, 0 to 1, and returns a weight of 0 or more, on any scale. */
export type ShutterCurve = 'box' | 'triangle' | ((position: number) => number);

const CURVES = {
  box: (): number => 1,
  triangle: (position: number): number => 1 - Math.abs(2 * position - 1),
};

const WEIGHT: Check = {
  allowed: 'a finite number, 0 or more',
  accepts: (value) => Number.isFinite(value) && (value as number) >= 0,
};

/** Writes `count` weights that sum to 1. Each is the curve at the middle of its slice of the exposure. */
export function fillWeights(owner: string, weights: number[] | Float64Array, curve: ShutterCurve, count: number): void {
  // A lone sub-frame is the whole picture, even where the curve is closed at its middle.
  const weightAt = count === 1 ? CURVES.box : typeof curve === 'function' ? curve : CURVES[curve];
  let total = 0;
  for (let index = 0; index < count; index++) {
    const position = (index + 0.5) / count;
    const weight = weightAt(position);
    if (!WEIGHT.accepts(weight)) validate(owner, `curve(${position})`, weight, WEIGHT, 'bad-option');
    weights[index] = weight;
    total += weight;
  }
  if (total === 0) {
    throw new ZanzoError('bad-option', `${owner}: curve is 0 at all ${count} sub-frames. It must let some light in.`);
  }
  for (let index = 0; index < count; index++) weights[index] /= total;
}
