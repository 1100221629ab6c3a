import {
  Box3,
  type BufferAttribute,
  type BufferGeometry,
  type InstancedMesh,
  type InterleavedBufferAttribute,
} from 'three';

/** A box only sets the number of draws, so one of vertices that keep changing may be this many frames old. */
const STALE_FRAMES = 30;

class KnownBox extends Box3 {
  version = NaN;
  frame = -Infinity;
}

/** Bounding boxes, kept apart from the game's objects: three would go on culling rays by a box that was left on one. */
export class Boxes {
  frame = 0;
  readonly #known = new WeakMap<object, KnownBox>();

  ofGeometry(geometry: BufferGeometry): Box3 {
    if (geometry.boundingBox) return geometry.boundingBox;
    const position = geometry.attributes.position as BufferAttribute & Partial<InterleavedBufferAttribute>;
    return this.#measure(geometry, (position?.data ?? position)?.version ?? 0);
  }

  /** Around all of its instances. */
  ofInstances(mesh: InstancedMesh): Box3 {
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
    if (box.version === version || (this.frame < box.frame + STALE_FRAMES && !box.isEmpty())) return box;
    const gamesBox = owner.boundingBox;
    owner.boundingBox = box;
    owner.computeBoundingBox();
    owner.boundingBox = gamesBox;
    box.version = version;
    box.frame = this.frame;
    return box;
  }
}
