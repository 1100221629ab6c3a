import { mat4, type ReadonlyVec3 } from 'gl-matrix';
import type { Camera } from 'three';

export function viewProjectionOf(out: mat4, { projectionMatrix, matrixWorldInverse }: Camera): mat4 {
  return mat4.multiply(out, projectionMatrix.elements, matrixWorldInverse.elements);
}

/** How much of the world a camera sees from bottom to top, at the distance of a point. */
export function viewHeightAt({ matrixWorld, projectionMatrix: { elements } }: Camera, point: ReadonlyVec3): number {
  const x = point[0] - matrixWorld.elements[12];
  const y = point[1] - matrixWorld.elements[13];
  const z = point[2] - matrixWorld.elements[14];
  return (2 * (elements[15] === 0 ? Math.sqrt(x * x + y * y + z * z) : 1)) / Math.abs(elements[5]);
}
