import { primitives } from 'twgl.js';

export type Vertices = ReturnType<typeof primitives.createCubeVertices>;

/** A unit cube whose faces take a sixth of the texture each. */
export const CUBE: Vertices = primitives.createCubeVertices(1);
CUBE.texcoord.forEach((value, index) => {
  if (index % 2 === 0) CUBE.texcoord[index] = (value + Math.floor(index / 8)) / 6;
});

/** A unit square that faces +Z. */
export const SQUARE: Vertices = primitives.createPlaneVertices(1, 1);
primitives.reorientVertices(SQUARE, [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1]);
