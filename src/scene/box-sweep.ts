import { mat4, type ReadonlyMat4, type ReadonlyVec3 } from 'gl-matrix';
import { newMatrix } from './matrix.js';

type Extent = Readonly<Record<'min' | 'max', ReadonlyVec3>>;

// A vertex is eight numbers: its clip position now, and a moment later.
const STRIDE = 8;
/** The corners of each face, in turn. Bit i of a corner says that it is at the maximum of axis i. */
const FACES = [0, 2, 6, 4, 1, 3, 7, 5, 0, 1, 5, 4, 2, 3, 7, 6, 0, 1, 3, 2, 4, 5, 7, 6];
const ALL_PLANES = 0b111111;

const toClip = newMatrix();
const corners = new Float64Array(8 * STRIDE);
/** Six planes can each add a vertex to a face. */
const polygons = [new Float64Array(10 * STRIDE), new Float64Array(10 * STRIDE)];

/** From -w to w on each axis, which holds the near plane in every depth mode. */
function inside(vertices: Float64Array, at: number, plane: number): number {
  return vertices[at + 3] + (plane & 1 ? -1 : 1) * vertices[at + (plane >> 1)];
}

function placeCorners({ min, max }: Extent, camera: ReadonlyMat4, world: ReadonlyMat4, offset: number): void {
  const matrix = mat4.multiply(toClip, camera, world);
  for (let row = 0; row < 4; row++) {
    const first = matrix[row] * min[0] + matrix[row + 4] * min[1] + matrix[row + 8] * min[2] + matrix[row + 12];
    const x = matrix[row] * (max[0] - min[0]);
    const y = matrix[row + 4] * (max[1] - min[1]);
    const z = matrix[row + 8] * (max[2] - min[2]);
    for (let corner = 0; corner < 8; corner++) {
      corners[corner * STRIDE + offset + row] = first + (corner & 1) * x + ((corner >> 1) & 1) * y + (corner >> 2) * z;
    }
  }
}

/** Where the visible part of a box is on the screen, and how far it moves, in normalised device coordinates. */
export class BoxSweep {
  left = 0;
  bottom = 0;
  right = 0;
  top = 0;
  /** The longest step of any visible point, in pixels. */
  step = 0;
  /** A bit for each plane of the view that the whole box is outside of. */
  outside = 0;
  halfWidth = 1;
  halfHeight = 1;

  /** Takes a view-projection and a world matrix, now and later. Returns whether any of the box is in view now. */
  measure(box: Extent, camera: ReadonlyMat4, world: ReadonlyMat4, laterCamera = camera, laterWorld = world): boolean {
    let crossed = 0;
    this.outside = ALL_PLANES;
    placeCorners(box, camera, world, 0);
    for (let at = 0; at < 8 * STRIDE; at += STRIDE) {
      const w = corners[at + 3];
      let planes = 0;
      for (let axis = 0; axis < 3; axis++)
        planes |= ((corners[at + axis] < -w ? 1 : 0) | (corners[at + axis] > w ? 2 : 0)) << (2 * axis);
      this.outside &= planes;
      crossed |= planes;
    }

    this.left = this.bottom = Infinity;
    this.right = this.top = -Infinity;
    this.step = 0;
    if (!this.outside) placeCorners(box, laterCamera, laterWorld, 4);
    if (!crossed) this.#include(corners, 8);
    // Points beside or behind the camera move without bound, and only what is seen should count.
    else if (!this.outside) for (let face = 0; face < 6; face++) this.#includeClipped(face, crossed);
    return this.left <= this.right;
  }

  #includeClipped(face: number, planes: number): void {
    let side = 0;
    let count = 4;
    for (let at = 0; at < 4 * STRIDE; at++) polygons[0][at] = corners[FACES[4 * face + (at >> 3)] * STRIDE + (at & 7)];
    for (let plane = 0; plane < 6; plane++) {
      if (!(planes & (1 << plane))) continue;
      const from = polygons[side];
      const to = polygons[(side ^= 1)];
      let kept = 0;
      for (let vertex = 0; vertex < count; vertex++) {
        const a = vertex * STRIDE;
        const b = ((vertex + 1) % count) * STRIDE;
        const depthOfA = inside(from, a, plane);
        const depthOfB = inside(from, b, plane);
        if (depthOfA >= 0) for (let part = 0; part < STRIDE; part++) to[kept++] = from[a + part];
        if (depthOfA >= 0 === depthOfB >= 0) continue;
        const share = depthOfA / (depthOfA - depthOfB);
        for (let part = 0; part < STRIDE; part++)
          to[kept++] = from[a + part] + share * (from[b + part] - from[a + part]);
      }
      count = kept / STRIDE;
    }
    this.#include(polygons[side], count);
  }

  #include(vertices: Float64Array, count: number): void {
    let squared = 0;
    for (let at = 0; at < count * STRIDE; at += STRIDE) {
      const perW = 1 / vertices[at + 3];
      const perLaterW = 1 / vertices[at + 7];
      const x = vertices[at] * perW;
      const y = vertices[at + 1] * perW;
      const across = (vertices[at + 4] * perLaterW - x) * this.halfWidth;
      const up = (vertices[at + 5] * perLaterW - y) * this.halfHeight;
      squared = Math.max(squared, across * across + up * up);
      if (x < this.left) this.left = x;
      if (x > this.right) this.right = x;
      if (y < this.bottom) this.bottom = y;
      if (y > this.top) this.top = y;
    }
    this.step = Math.max(this.step, Math.sqrt(squared));
  }
}
