import { mat4, type ReadonlyMat4 } from 'gl-matrix';
import type { Container, Matrix, Renderer } from 'pixi.js';
import type { FlatView } from '../scene/flat/flat-tracker.js';
import { newMatrix } from '../scene/matrix.js';

const projection = newMatrix();

export function toMat4(out: mat4, { a, b, c, d, tx, ty }: Matrix): mat4 {
  return mat4.set(out, a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, tx, ty, 0, 1);
}

export function fromMat4(out: Matrix, matrix: ReadonlyMat4): Matrix {
  return out.set(matrix[0], matrix[1], matrix[4], matrix[5], matrix[12], matrix[13]);
}

/** Its place in its parent, as of now and not of the last render. */
export function localOf(object: Container): Matrix {
  object.updateLocalTransform();
  return object.localTransform;
}

/** Its place on the screen, as of now. */
export function worldOf(out: Matrix, object: Container): Matrix {
  return (object.parent ? worldOf(out, object.parent) : out.identity()).append(localOf(object));
}

/** What the renderer's screen shows of `root`. */
export function viewOf(
  { screen, canvas }: Renderer,
  root: Container,
  delta: number,
  allowsLayers = false,
): FlatView<Container> {
  mat4.ortho(projection, 0, screen.width, screen.height, 0, -1, 1);
  return { root, projection, delta, width: canvas.width, height: canvas.height, allowsLayers };
}
