import { mat4, type ReadonlyMat4 } from 'gl-matrix';
import type { Sample } from '../../plan/plan.js';
import { newMatrix, sameMatrix } from '../../scene/matrix.js';

/** Tiles grow with the picture, so that a motion of the same share of it stays within reach. */
const TILES_ACROSS = 120;
const SMALLEST_TILE = 8;
/** How many tiles a smear reaches past a silhouette. */
const REACH = 5;
/** A share of the view's width. Spreading the world's edges at less parallax than this costs time, and does not show. */
const LEAST_PARALLAX = 0.004;

type Viewport = Readonly<Record<'x' | 'y' | 'width' | 'height', number>>;
type Rectangle = Readonly<Record<'left' | 'bottom' | 'right' | 'top', number>>;

/** Clip-space z as a function of the nearness of glsl/lib/nearness.glsl: its value at nearness 0, and its slope. */
export type DepthRange = readonly [far: number, slope: number];

export function depthRangeOf(reversed: boolean, zeroToOne: boolean): DepthRange {
  const span = zeroToOne ? 1 : 2;
  return reversed ? [1 - span, span / 1024] : [1, -span / 1024];
}

const toClip = newMatrix();
const toPixels = newMatrix();
const toWorld = newMatrix();
const change = newMatrix();

/** The uniforms of glsl/smear, whoever draws it. `Texture` is the renderer's kind of texture. */
export class SmearUniforms<Texture> {
  colors: Texture | null = null;
  depths: Texture | null = null;
  velocities: Texture | null = null;
  tiles: Texture | null = null;
  background: Texture | null = null;
  hasMovers = false;
  hasBackground = false;
  inPlace = false;
  isInset = false;
  multisampled = false;
  fixedBackground = false;
  cameraMoves = false;
  logFar = 0;
  mostTaps = 0;
  spacing = 0;
  weightSlope = 0;
  sliceShare = 1;
  tileSize = 0;
  leastParallax = 0;
  readonly radius = REACH;
  readonly bounds = new Float32Array(4);
  readonly texelSize = new Float32Array(2);
  readonly toMotion = new Float32Array(16);
  /** No uniform: the first column and row of the tiles that cover the region, and how many there are of each. */
  readonly tileRegion: [number, number, number, number] = [0, 0, 0, 0];

  /** `size` is that of the textures, and `region` is the part of them that was drawn. */
  setView(size: Omit<Viewport, 'x' | 'y'>, viewport: Viewport, { left, bottom, right, top }: Rectangle): void {
    const extent = Math.max(viewport.width, viewport.height);
    const { bounds, texelSize, tileRegion } = this;
    bounds[0] = left + 0.5;
    bounds[1] = bottom + 0.5;
    bounds[2] = right - 0.5;
    bounds[3] = top - 0.5;
    this.isInset = right - left < size.width || top - bottom < size.height;
    texelSize[0] = 1 / size.width;
    texelSize[1] = 1 / size.height;
    this.tileSize = Math.max(2 ** Math.round(Math.log2(extent / TILES_ACROSS)), SMALLEST_TILE);
    for (let axis = 0; axis < 2; axis++) {
      tileRegion[axis] = Math.floor(bounds[axis] / this.tileSize);
      tileRegion[2 + axis] = Math.floor(bounds[2 + axis] / this.tileSize) + 1 - tileRegion[axis];
    }
    this.leastParallax = Math.max(LEAST_PARALLAX * extent, 1);
  }

  setSlice({ weight, weightSlope }: Sample): void {
    this.sliceShare = weight || 1;
    this.weightSlope = weightSlope;
  }

  /** Takes the view-projections at the slice's start, middle and end. Returns false if the middle one has no inverse. */
  setCamera(
    [before, now, after]: readonly ReadonlyMat4[],
    { x, y, width, height }: Viewport,
    depth: DepthRange,
  ): boolean {
    this.cameraMoves = false;
    if (!mat4.invert(toWorld, now)) return false;
    this.cameraMoves = !sameMatrix(before, now) || !sameMatrix(after, now);
    // The product is taken in doubles, as its factors cancel to more digits than a shader has.
    mat4.scale(toPixels, mat4.fromTranslation(toPixels, [x + width / 2, y + height / 2, 0]), [
      width / 2,
      height / 2,
      1,
    ]);
    mat4.invert(toClip, toPixels);
    toClip[10] = depth[1];
    toClip[14] = depth[0];
    mat4.multiply(toWorld, toWorld, toClip);
    mat4.multiplyScalar(change, mat4.subtract(change, after, before), 0.5);
    mat4.multiply(this.toMotion, toPixels, mat4.multiply(change, change, toWorld));
    return true;
  }
}
