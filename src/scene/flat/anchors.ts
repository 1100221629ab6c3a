import { mat4 } from 'gl-matrix';
import { multiplyAffine, newMatrix } from '../matrix.js';
import type { TrackedObject } from '../tracked-object.js';

// What is only carried has no record of its own in a 2D frame, so these ask its ancestors.

const local = newMatrix();

/** The nearest object, from itself upward, that travels. Null if it stands still on the screen. */
export function anchorOf<T>(tracked: TrackedObject<T> | null): TrackedObject<T> | null {
  while (tracked && !tracked.travels && !tracked.pinnedAt) tracked = tracked.parent;
  return tracked?.pinnedAt ? null : tracked;
}

/** Above 0 if it or an ancestor turns too fast for straight streaks. */
export function spinOf<T>(tracked: TrackedObject<T> | null): number {
  return !tracked || tracked.pinnedAt ? 0 : tracked.spin || spinOf(tracked.parent);
}

/** Writes its matrix in the space of the root's parent. `share` is 1 for this frame, and 0 a frame before. */
export function worldAt<T>(out: mat4, tracked: TrackedObject<T> | null, share: number): mat4 {
  if (!tracked) return mat4.identity(out);
  if (tracked.pinnedAt) share = 1;
  worldAt(out, tracked.parent, share);
  return mat4.copy(out, multiplyAffine(local, out, tracked.matrixAt(local, share)));
}
