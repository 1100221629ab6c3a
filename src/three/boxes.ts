import {
  type Bone,
  Box3,
  type BufferAttribute,
  type BufferGeometry,
  type Camera,
  type InstancedMesh,
  type InterleavedBufferAttribute,
  type Object3D,
} from 'three';
import { isDrawable, isLight } from './kinds.js';

/** Where a box only sets the number of draws, one of vertices that keep changing may be this many frames old. */
const STALE_FRAMES = 30;

class KnownBox extends Box3 {
  version = NaN;
  frame = -Infinity;
}

/** Bounding boxes, kept apart from the game's objects: three would go on culling rays by a box that was left on one. */
export class Boxes {
  frame = 0;
  readonly #known = new WeakMap<object, KnownBox>();
  readonly #scratch = new Box3();

  /** An `exact` box is never old, and never the game's own, which may be. */
  constructor(readonly exact = false) {}

  /** In the object's own space, and good until the next call. Null for what cannot be seen to move. */
  of(object: Object3D): Box3 | null {
    if ((object as InstancedMesh).isInstancedMesh) return this.#ofInstances(object as InstancedMesh);
    if (isDrawable(object)) return this.ofGeometry(object.geometry);
    // A sun that follows the player changes nothing.
    if (isLight(object)) return object.isDirectionalLight ? null : this.#cube(1);
    if (!(object as Bone).isBone) return null;
    // A bone stands for a limb about as long as the way from its parent.
    return this.#cube((object.parent as Bone | null)?.isBone ? object.position.length() / 2 : 0);
  }

  /** A point far ahead, in the camera's space. */
  ofSky({ reversedDepth, projectionMatrixInverse }: Camera): Box3 {
    const { min, max } = this.#scratch;
    max.copy(min.set(0, 0, reversedDepth ? 0.001 : 0.999).applyMatrix4(projectionMatrixInverse));
    return this.#scratch;
  }

  ofGeometry(geometry: BufferGeometry): Box3 {
    if (geometry.boundingBox && !this.exact) return geometry.boundingBox;
    const position = geometry.attributes.position as BufferAttribute & Partial<InterleavedBufferAttribute>;
    return this.#measure(geometry, (position?.data ?? position)?.version ?? 0);
  }

  #cube(half: number): Box3 {
    this.#scratch.min.setScalar(-half);
    this.#scratch.max.setScalar(half);
    return this.#scratch;
  }

  #ofInstances(mesh: InstancedMesh): Box3 {
    const { geometry } = mesh;
    const gamesBox = geometry.boundingBox;
    geometry.boundingBox = this.ofGeometry(geometry);
    const box = this.#measure(mesh, mesh.instanceMatrix.version + mesh.count / 2 ** 24);
    geometry.boundingBox = gamesBox;
    return box;
  }

  #measure(owner: BufferGeometry | InstancedMesh, version: number): Box3 {
    let box = this.#known.get(owner);
    if (!box) this.#known.set(owner, (box = new KnownBox()));
    const recent = !this.exact && this.frame < box.frame + STALE_FRAMES && !box.isEmpty();
    if (box.version === version || recent) return box;
    const gamesBox = owner.boundingBox;
    owner.boundingBox = box;
    owner.computeBoundingBox();
    owner.boundingBox = gamesBox;
    box.version = version;
    box.frame = this.frame;
    return box;
  }
}
