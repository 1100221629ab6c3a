import { mat4, type ReadonlyMat4, vec3 } from 'gl-matrix';
import {
  BasicShadowMap,
  type Bone,
  Camera,
  type BufferAttribute,
  type InstancedMesh,
  type LOD,
  type Mesh,
  Object3D,
  type SkinnedMesh,
  Vector3,
  type WebGLShadowMap,
} from 'three';
import {
  type Angles,
  type Box,
  type BoxUse,
  type Instances,
  type Light,
  Look,
  Placement,
  type Point,
  type SceneGraph,
} from '../scene/scene-graph.js';
import { Boxes } from './boxes.js';
import { type Drawable, instanceStore, isDrawable, lookOf, type ThreeLight } from './objects.js';

/** A bit of placement of our own: three makes the matrix from position, rotation and scale. */
const AUTO_UPDATES = 256;

/** three sorts by a group's `renderOrder` first. No game gives an object a larger one than this. */
const ORDERS_IN_GROUP = 2 ** 32;

/** In older versions, a `pivot` would be the game's own. */
const HAS_PIVOT = 'pivot' in new Object3D();

const isComposed = (object: Object3D): boolean => object.matrixAutoUpdate && object.matrixWorldAutoUpdate;

/** The matrix that places an object. A game may set the world matrix itself. */
const matrixOf = (object: Object3D): mat4 =>
  (object.matrixWorldAutoUpdate ? object.matrix : object.matrixWorld).elements;

/** A three.js scene as scene/ sees it. Objects are posed through their matrices, which leaves the game's values exact. */
export class ThreeGraph implements SceneGraph<Object3D> {
  readonly #boxes = new Boxes();
  readonly #instances: Instances = { values: new Float32Array(0), stride: 16, count: 0, version: 0 };
  /** Whether a view matrix keeps its camera's scale differs between versions, so three works it out. */
  readonly #spareCamera = Object.assign(new Camera(), { matrixAutoUpdate: false });
  readonly #cameraPosition = new Vector3();
  #cameraIsMoved = false;
  #camera: Camera | null = null;
  #shadowMap: WebGLShadowMap | null = null;

  /** Needed only for a `SceneTracker`. */
  beginFrame(camera: Camera, shadowMap: WebGLShadowMap): void {
    this.#camera = camera;
    this.#shadowMap = shadowMap;
    this.#boxes.frame++;
  }

  parent(object: Object3D): Object3D | null {
    return object.parent;
  }

  children(object: Object3D): Object3D[] {
    return object.children;
  }

  placement(object: Object3D): number {
    return (
      // three picks a level of detail during each render, so any of them may be drawn.
      (object.visible || (object.parent as LOD | null)?.autoUpdate ? 0 : Placement.HIDDEN) |
      (object.userData.motionBlur === false ? Placement.OPTED_OUT : 0) |
      (object.matrixWorldAutoUpdate ? 0 : Placement.WORLD_SPACE) |
      (object.matrixAutoUpdate ? AUTO_UPDATES : 0)
    );
  }

  look(object: Object3D): number {
    if ((object as Bone).isBone) return 0;
    if (this.#camera && !object.layers.test(this.#camera.layers)) return 0;
    const shadow = object.castShadow && this.#shadowMap?.enabled ? Look.CASTS_SHADOW : 0;
    return shadow | (isDrawable(object) ? lookOf(object) : (object as ThreeLight).isLight ? Look.LIGHT : 0);
  }

  box(out: Box, object: Object3D, use: BoxUse): boolean {
    const box = object === this.#camera ? this.#boxes.ofSky(this.#camera) : this.#boxes.of(object, use);
    if (!box) return false;
    vec3.set(out.min, box.min.x, box.min.y, box.min.z);
    vec3.set(out.max, box.max.x, box.max.y, box.max.z);
    return box.min.x <= box.max.x;
  }

  matrix(object: Object3D): ReadonlyMat4 {
    return matrixOf(object);
  }

  worldMatrix(object: Object3D): ReadonlyMat4 {
    return object.matrixWorld.elements;
  }

  setMatrix(object: Object3D, matrix: ReadonlyMat4): void {
    mat4.copy(matrixOf(object), matrix);
    // Hooks read the camera's position, to keep a sky or a label in place.
    if (object === this.#camera && (object.matrixAutoUpdate || this.#cameraIsMoved)) {
      if (!this.#cameraIsMoved) this.#cameraPosition.copy(object.position);
      this.#cameraIsMoved = true;
      object.position.setFromMatrixPosition(object.matrix);
    }
    object.matrixAutoUpdate = false;
    object.matrixWorldNeedsUpdate = true;
  }

  release(object: Object3D, placement: number): boolean {
    if (object === this.#camera && this.#cameraIsMoved) {
      object.position.copy(this.#cameraPosition);
      this.#cameraIsMoved = false;
    }
    object.matrixAutoUpdate = (placement & AUTO_UPDATES) !== 0;
    const hooked = object.matrixAutoUpdate && object.onBeforeRender !== Object3D.prototype.onBeforeRender;
    if (hooked) object.updateMatrix();
    return hooked;
  }

  update(object: Object3D, parentChanged = false): void {
    object.updateMatrixWorld(parentChanged);
  }

  updateAlone(object: Object3D): boolean {
    // A subclass may do more in its update, and a frozen object may spare its children theirs.
    const isPlain = isComposed(object) && object.updateMatrixWorld === Object3D.prototype.updateMatrixWorld;
    if (!isPlain || object.children.length === 0) return false;
    object.updateWorldMatrix(false, false);
    return true;
  }

  pivot(object: Object3D): Point | null | undefined {
    return HAS_PIVOT && isComposed(object) ? (object as { pivot?: Point | null }).pivot : null;
  }

  angles(object: Object3D): Angles | undefined {
    return isComposed(object) ? object.rotation : undefined;
  }

  morphWeights(object: Object3D): number[] | undefined {
    return (object as Mesh).morphTargetInfluences;
  }

  bones(object: Object3D): Object3D[] | undefined {
    return (object as SkinnedMesh).skeleton?.bones;
  }

  instances(object: Object3D): Instances | undefined {
    const store = instanceStore(object);
    if (!store) return undefined;
    const { isPoints, geometry } = object as Drawable;
    const instances = this.#instances;
    instances.values = ('image' in store ? store.image.data : store.array) as Float32Array;
    instances.stride = isPoints ? 3 : 16;
    instances.version = store.version;
    // A batch's ids may have gaps, so all of its places count.
    if (isPoints && !geometry.index) instances.count = geometry.drawRange.start + geometry.drawRange.count;
    else instances.count = (object as InstancedMesh).isInstancedMesh ? (object as InstancedMesh).count : Infinity;
    return instances;
  }

  uploadInstances(object: Object3D): number {
    const store = instanceStore(object) as BufferAttribute;
    // The GPU holds posed values until the next render, so a game that then uploads only a part must upload them all.
    if (store.isBufferAttribute) {
      store.clearUpdateRanges();
      store.addUpdateRange(0, store.array.length);
    }
    store.needsUpdate = true;
    return store.version;
  }

  drawOrder(object: Object3D): number {
    let group = object.parent;
    while (group && !('isGroup' in group)) group = group.parent;
    return (group?.renderOrder ?? 0) * ORDERS_IN_GROUP + object.renderOrder;
  }

  describeLight(out: Light<Object3D>, { isDirectionalLight, target, castShadow, shadow }: ThreeLight): void {
    out.directional = isDirectionalLight === true;
    out.target = target ?? null;
    out.shadowEdge = Infinity;
    if (!castShadow || !shadow || !this.#shadowMap?.enabled) return;
    out.shadowEdge = (this.#shadowMap.type === BasicShadowMap ? 1 : 1 + 2 * shadow.radius) / shadow.mapSize.y;
    out.world = shadow.camera.matrixWorld.elements;
    out.projection = shadow.camera.projectionMatrix.elements;
  }

  viewMatrix(cameraWorld: ReadonlyMat4): ReadonlyMat4 {
    mat4.copy(this.#spareCamera.matrix.elements, cameraWorld);
    this.#spareCamera.updateMatrixWorld(true);
    return this.#spareCamera.matrixWorldInverse.elements;
  }

  setProjection(camera: Object3D, projection: ReadonlyMat4): void {
    const { projectionMatrix, projectionMatrixInverse } = camera as Camera;
    projectionMatrixInverse.copy(projectionMatrix.fromArray(projection)).invert();
  }
}
