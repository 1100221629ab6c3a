import type { Check } from '../checks.js';

// Libraries write a vector as an array, and engines as an object. These functions take both.

/** In 2D, leave z out. */
export type Vector = ArrayLike<number> | { x: number; y: number; z?: number };
export type Quaternion = ArrayLike<number> | { x: number; y: number; z: number; w: number };

type Components = Record<string | number, number | undefined>;

const AXES = ['x', 'y', 'z', 'w'];

/** Not by `length`, which is a method or a getter of an engine's vector. */
const keyOf = (vector: object, axis: number): string | number => ('x' in vector ? AXES[axis] : axis);

export function componentOf(vector: Vector, axis: number): number | undefined {
  return (vector as Components)[keyOf(vector, axis)];
}

/** Does nothing if the vector lacks that axis. */
export function setComponent(vector: Vector, axis: number, value: number): void {
  if (componentOf(vector, axis) !== undefined) (vector as Components)[keyOf(vector, axis)] = value;
}

function hasComponents(value: unknown, fewest: number, most: number): boolean {
  if (typeof value !== 'object' || value === null || most in value) return false;
  for (let axis = 0; axis < most; axis++) {
    const component = componentOf(value as Vector, axis);
    if (component === undefined ? axis < fewest : !Number.isFinite(component)) return false;
  }
  return true;
}

export const VECTOR: Check = {
  allowed: 'finite numbers as [x, y, z] or { x, y, z }, with or without z',
  accepts: (value) => hasComponents(value, 2, 3),
};

export const QUATERNION: Check = {
  allowed: 'a quaternion as [x, y, z, w] or { x, y, z, w }',
  accepts: (value) => hasComponents(value, 4, 4),
};

/** All zeros, as in a new buffer, are no rotation. */
export const NONZERO_QUATERNION: Check = {
  allowed: 'a quaternion as [x, y, z, w] or { x, y, z, w } that is not all zeros',
  accepts(value) {
    if (!QUATERNION.accepts(value)) return false;
    for (let axis = 0; axis < 4; axis++) if (componentOf(value as Vector, axis) !== 0) return true;
    return false;
  },
};
