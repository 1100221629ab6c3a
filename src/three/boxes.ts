import {
  Box3,
  type BufferAttribute,
  type BufferGeometry,
  type Camera,
  type InstancedMesh,
  type InterleavedBufferAttribute,
  Matrix4,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import { type BoxUse, Look } from '../scene/scene-graph.js';
import { type Drawable, instanceStore, isDrawable, lookOf, type ThreeLight } from './objects.js';

/** Where a box only sets the number of draws, one of vertices that keep changing may be this many frames old. */
const STALE_FRAMES = 30;
/** How far the sky's point is from the far plane, in normalised depth: just enough not to be clipped. */
const SKY_GAP = 0.001;
/** More than a mesh has instances, so that one number holds both their version and their count. */
const COUNT_RANGE = 2 ** 24;

const LAMP = new Box3().setFromArray([-1, -1, -1, 1, 1, 1]);
const PARTICLE = new Box3().setFromArray([0, 0, 0]);

const boneMatrix = new Matrix4();
const boneBox = new Box3();

class KnownBox extends Box3 {
  version = NaN;
  frame = -Infinity;
}

/** Bounding boxes, kept apart from the game's objects: three would go on culling rays by a box that was left on one. */
export class Boxes {
  frame = 0;
  readonly #known = new WeakMap<object, KnownBox>();
  readonly #scratch = new Box3();

  /** In the object's own space, and good until the next call. Null for what has none, or cannot be seen to move. */
  of(object: Object3D, use: BoxUse): Box3 | null {
    if (isDrawable(object)) {
      if (use === 'sure') return this.#sure(object);
      if (use === 'instance' && object.isPoints) return PARTICLE;
      const instanced = use === 'rough' && object.isMesh && instanceStore(object);
      return instanced ? this.#ofInstances(object as InstancedMesh) : this.#ofGeometry(object.geometry, false);
    }
    // A sun that follows the player changes nothing.
    return (object as ThreeLight).isLight && !(object as ThreeLight).isDirectionalLight ? LAMP : null;
  }

  /** A point far ahead, in the camera's space. */
  ofSky({ reversedDepth, projectionMatrixInverse }: Camera): Box3 {
    const { min, max } = this.#scratch;
    max.copy(min.set(0, 0, reversedDepth ? SKY_GAP : 1 - SKY_GAP).applyMatrix4(projectionMatrixInverse));
    return this.#scratch;
  }

  #sure(object: Drawable): Box3 | null {
    if (!object.isMesh || object.morphTargetInfluences || instanceStore(object)) return null;
    if (lookOf(object) & Look.RESHAPED) return null;
    const atRest = this.#ofGeometry(object.geometry, true);
    if (!('isSkinnedMesh' in object)) return atRest;

    // A skinned vertex is a mean of its places under each bone, so it lies in the box around all of those.
    const { skeleton, bindMatrix, bindMatrixInverse } = object as SkinnedMesh;
    this.#scratch.makeEmpty();
    for (let index = 0; index < skeleton.bones.length; index++) {
      boneMatrix.multiplyMatrices(bindMatrixInverse, skeleton.bones[index].matrixWorld);
      boneMatrix.multiply(skeleton.boneInverses[index]).multiply(bindMatrix);
      this.#scratch.union(boneBox.copy(atRest).applyMatrix4(boneMatrix));
    }
    return this.#scratch;
  }

  /** An `exact` box is never old, and never the game's own, which may be. */
  #ofGeometry(geometry: BufferGeometry, exact: boolean): Box3 {
    if (geometry.boundingBox && !exact) return geometry.boundingBox;
    const position = geometry.attributes.position as BufferAttribute & Partial<InterleavedBufferAttribute>;
    return this.#measure(geometry, (position?.data ?? position)?.version ?? 0, exact);
  }

  #ofInstances(mesh: InstancedMesh): Box3 {
    const { geometry } = mesh;
    const gamesBox = geometry.boundingBox;
    geometry.boundingBox = this.#ofGeometry(geometry, false);
    const box = this.#measure(mesh, instanceStore(mesh)!.version + (mesh.count || 0) / COUNT_RANGE, false);
    geometry.boundingBox = gamesBox;
    return box;
  }

  #measure(owner: BufferGeometry | InstancedMesh, version: number, exact: boolean): Box3 {
    let box = this.#known.get(owner);
    if (!box) this.#known.set(owner, (box = new KnownBox()));
    const recent = !exact && this.frame < box.frame + STALE_FRAMES && !box.isEmpty();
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
