import { Box3, type Camera, Matrix4, type Object3D, type SkinnedMesh, type Vector4 } from 'three';
import type { Bounds } from '../gl/output/bounds.js';
import { newMatrix } from '../scene/matrix.js';
import { Boxes } from './boxes.js';
import { viewProjectionOf } from './camera-view.js';
import { isDrawable, reshapes, someMaterial } from './kinds.js';
import { PlacedBox } from './placed-box.js';

/** Pixels, for antialiasing. */
const MARGIN = 2;

const matrix = new Matrix4();
const skinBox = new Box3();
const boneBox = new Box3();

/** A skinned vertex is a mean of its places under each bone, so it lies in the box around all of those. */
function aroundSkin({ skeleton, bindMatrix, bindMatrixInverse }: SkinnedMesh, atRest: Box3): Box3 {
  skinBox.makeEmpty();
  for (let index = 0; index < skeleton.bones.length; index++) {
    matrix.multiplyMatrices(bindMatrixInverse, skeleton.bones[index].matrixWorld);
    matrix.multiply(skeleton.boneInverses[index]).multiply(bindMatrix);
    skinBox.union(boneBox.copy(atRest).applyMatrix4(matrix));
  }
  return skinBox;
}

/** The window pixels that hierarchies are sure to stay inside, in all the poses that they were added in. */
export class ScreenBounds {
  readonly #boxes = new Boxes(true);
  readonly #box = new PlacedBox();
  readonly #viewProjection = newMatrix();
  readonly #bounds: [number, number, number, number] = [0, 0, 0, 0];
  /** Left, bottom, right and top, in normalised device coordinates. */
  readonly #edges = new Float64Array(4);

  begin(camera: Camera): void {
    viewProjectionOf(this.#viewProjection, camera);
    this.#edges.fill(1, 0, 2).fill(-1, 2);
    if ('isArrayCamera' in camera) this.#include(-1, -1, 1, 1);
  }

  add(root: Object3D): void {
    root.traverseVisible(this.#addPart);
  }

  within({ x, y, width, height }: Vector4): Bounds {
    const edges = this.#edges;
    this.#bounds[0] = x + 0.5 * (edges[0] + 1) * width - MARGIN;
    this.#bounds[1] = y + 0.5 * (edges[1] + 1) * height - MARGIN;
    this.#bounds[2] = 0.5 * (edges[2] - edges[0]) * width + 2 * MARGIN;
    this.#bounds[3] = 0.5 * (edges[3] - edges[1]) * height + 2 * MARGIN;
    return this.#bounds;
  }

  readonly #addPart = (object: Object3D): void => {
    if (!isDrawable(object)) return;
    const reshaped = object.morphTargetInfluences !== undefined || someMaterial(object, reshapes);
    if (!object.isMesh || reshaped || 'isInstancedMesh' in object || 'isBatchedMesh' in object) {
      return this.#include(-1, -1, 1, 1);
    }
    const atRest = this.#boxes.ofGeometry(object.geometry);
    const box = 'isSkinnedMesh' in object ? aroundSkin(object as SkinnedMesh, atRest) : atRest;
    if (!this.#box.locate(box, object.matrixWorld.elements, this.#viewProjection)) return;
    const { left, bottom, right, top } = this.#box.sweep;
    this.#include(left, bottom, right, top);
  };

  #include(left: number, bottom: number, right: number, top: number): void {
    const edges = this.#edges;
    if (left < edges[0]) edges[0] = left;
    if (bottom < edges[1]) edges[1] = bottom;
    if (right > edges[2]) edges[2] = right;
    if (top > edges[3]) edges[3] = top;
  }
}
