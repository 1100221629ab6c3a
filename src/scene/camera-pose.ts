import type { ReadonlyMat4, ReadonlyVec3 } from 'gl-matrix';

export interface CameraPose {
  world: ReadonlyMat4;
  projection: ReadonlyMat4;
}

/** How much of the world a camera sees from bottom to top, at the distance of a point. */
export function viewHeightAt({ world, projection }: CameraPose, point: ReadonlyVec3): number {
  const x = point[0] - world[12];
  const y = point[1] - world[13];
  const z = point[2] - world[14];
  return (2 * (projection[15] === 0 ? Math.sqrt(x * x + y * y + z * z) : 1)) / Math.abs(projection[5]);
}
