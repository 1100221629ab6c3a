import type { Matrix4, Object3D } from 'three';

/** Whether `object` is `root` or one of its descendants. */
export function isWithin(object: Object3D, root: Object3D): boolean {
  let part: Object3D | null = object;
  while (part && part !== root) part = part.parent;
  return part !== null;
}

/** The matrix that places an object. A game may set the world matrix itself. */
export function placeOf(object: Object3D): Matrix4 {
  return object.matrixWorldAutoUpdate ? object.matrix : object.matrixWorld;
}
