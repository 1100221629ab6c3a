import type { mat4, ReadonlyMat4, ReadonlyVec3, vec3 } from 'gl-matrix';

/** How an object is placed. Higher bits are the engine's own, and come back to it in `release`. */
export const Placement = {
  /** Neither it nor its descendants are drawn. */
  HIDDEN: 1,
  /** The game wants it and its descendants sharp on the screen. For the camera: no blur from its own motion. */
  OPTED_OUT: 2,
  /** Its matrix is its world matrix, which the game keeps up to date. */
  WORLD_SPACE: 4,
} as const;

/** How an object takes part in the picture. */
export const Look = {
  DRAWN: 1,
  /** Drawn, but to neither colour nor depth: it only casts a shadow, or is there to be picked. */
  INVISIBLE: 2,
  /** It hides what is behind it, and the depth buffer tells where it is. */
  OPAQUE: 4,
  /** It may have another shape than its geometry, as under a custom vertex shader. */
  RESHAPED: 8,
  MIRROR: 16,
  REFRACTS: 32,
  CASTS_SHADOW: 64,
  LIGHT: 128,
  /** It tests and writes depth, so the depth buffer tells where it shows. */
  WRITES_DEPTH: 256,
  /** It is see-through or ignores depth, so it is drawn after everything that is opaque. */
  LATE: 512,
  /** Its shader places it on the screen, whatever its matrix and the camera do. */
  SCREEN_SPACE: 1024,
  /** It is drawn over whatever is there, without a depth test. */
  ON_TOP: 2048,
} as const;

export interface Box {
  readonly min: vec3;
  readonly max: vec3;
}

/** `'rough'` only sets the number of draws, and may be old. `'sure'` holds every pixel. `'instance'` is one instance's. */
export type BoxUse = 'rough' | 'sure' | 'instance';

/** Instances or particles. */
export interface Instances {
  /** In the object's space. They are posed in place. */
  values: Float32Array;
  /** The numbers that each has: a matrix, or a position. */
  stride: 16 | 3;
  count: number;
  /** Changes whenever the values do. */
  version: number;
}

export type Point = Readonly<Record<'x' | 'y' | 'z', number>>;

/** Euler angles in radians, and the order of the object's own axes that they turn about, such as `'XYZ'`. */
export type Angles = Point & { readonly order: string };

export interface CameraPose {
  world: ReadonlyMat4;
  projection: ReadonlyMat4;
}

/** Its pose is that of its shadow map's camera. */
export interface Light<T> extends CameraPose {
  /** Whether its rays are parallel. */
  directional: boolean;
  /** What it is aimed at. */
  target: T | null;
  /** The share of its shadow map's width that a shadow's edge takes. Infinity without a map. */
  shadowEdge: number;
}

/**
 * All that is known of an engine, whose objects are `T`. A method that takes `scratch` returns either the engine's own
 * matrix or `scratch`, filled. An engine leaves out the optional methods for what it does not have.
 */
export interface SceneGraph<T> {
  parent(object: T): T | null;
  children(object: T): readonly T[];
  /** Bits of `Placement`. */
  placement(object: T): number;
  /** Bits of `Look`. */
  look(object: T): number;
  /** In the object's own space; a camera's is a point of its background. Returns false if there is none for that use. */
  box(out: Box, object: T, use: BoxUse): boolean;

  /** In the parent's space. */
  matrix(object: T, scratch: mat4): ReadonlyMat4;
  worldMatrix(object: T, scratch: mat4): ReadonlyMat4;
  /** Overrides the game's matrix until `release`, and leaves the game's position, rotation and scale alone. */
  setMatrix(object: T, matrix: ReadonlyMat4): void;
  /** Returns whether the object has a hook that may have placed it while it was drawn. */
  release(object: T, placement: number): boolean;
  /** Brings the world matrices of the object and its descendants up to date. */
  update(object: T, parentChanged?: boolean): void;
  /** The same without the children, which must then be updated too. Returns false, and does nothing, where that will not do. */
  updateAlone?(object: T): boolean;

  /** Whether the engine knows that none of its descendants has changed, come or gone since the last frame. */
  isSettled?(object: T): boolean;
  /** Whether `matrix` would give this, where comparing is quicker than that. */
  hasMatrix?(object: T, matrix: ReadonlyMat4): boolean;
  /** The point that it turns about, in its own space, if that is not the origin. */
  pivot?(object: T): Point | null | undefined;
  /** If they are what its matrix is made from. */
  angles?(object: T): Angles | undefined;
  /** They are posed in place. */
  morphWeights?(object: T): number[] | undefined;
  bones?(object: T): readonly T[] | undefined;
  /** Good until the next call. */
  instances?(object: T): Instances | undefined;
  /** After the instances were posed. Returns their new version. */
  uploadInstances?(object: T): number;
  /** See-through objects are drawn in the order of this number, and then from far to near. */
  drawOrder?(object: T): number;
  describeLight?(out: Light<T>, light: T): void;
  /** For a camera whose view matrix is not the plain inverse of its world matrix. */
  viewMatrix?(cameraWorld: ReadonlyMat4): ReadonlyMat4;
  setProjection?(camera: T, projection: ReadonlyMat4): void;
}

/**
 * Poses the scene `offset` seconds from the frame's own time. It may return `{ pixelsPerSecond }`, the speed of the
 * fastest thing that it moves: 0 while all of that is at rest. Anything else that it returns is ignored.
 */
export type PoseCallback = (offset: number) => unknown;

/** What one frame shows. */
export interface View<T> {
  root: T;
  /** Null if the world is projected as it is, as in 2D. */
  camera: T | null;
  /** The engine's own matrix, so that a pose callback's changes show in it. */
  projection: ReadonlyMat4;
  /** Seconds since the last frame. */
  delta: number;
  pose: PoseCallback | null;
  /** In pixels. */
  width: number;
  height: number;
  /** Whether planes cut the whole scene. */
  clipped: boolean;
  /** How much motion without motion vectors takes one draw. A shadow's motion is given in these terms. */
  pixelsPerDraw: number;
}

/** Whether `object` is `root` or one of its descendants. */
export function isWithin<T>(graph: SceneGraph<T>, object: T | null, root: T): boolean {
  while (object !== null && object !== root) object = graph.parent(object);
  return object !== null;
}

/** How much of the world a camera sees from bottom to top, at the distance of a point. */
export function viewHeightAt({ world, projection }: CameraPose, point: ReadonlyVec3): number {
  const x = point[0] - world[12];
  const y = point[1] - world[13];
  const z = point[2] - world[14];
  return (2 * (projection[15] === 0 ? Math.sqrt(x * x + y * y + z * z) : 1)) / Math.abs(projection[5]);
}
