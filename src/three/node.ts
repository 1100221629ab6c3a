import { mat4, vec3 } from 'gl-matrix';
import { type Camera, type InstancedMesh, type Mesh, Object3D } from 'three';
import { newMatrix } from '../scene/matrix.js';
import { viewHeightAt } from './camera-view.js';
import { placeOf } from './hierarchy.js';
import { isDrawable, isSolid, reshapes, someMaterial } from './kinds.js';
import { Track, ValueTrack } from './track.js';

const scratch = newMatrix();
const place: vec3 = [0, 0, 0];

function readMatrix(array: ArrayLike<number>, index: number): mat4 {
  for (let part = 0; part < 16; part++) scratch[part] = array[16 * index + part];
  return scratch;
}

/**
 * What is remembered of one object. It poses the object through its matrix, so that position, rotation and scale end up
 * exactly as the game left them.
 */
export class Node {
  /** The last frame in which it was in sight. */
  seenIn = -1;
  /** Whether the game's callback poses it. */
  posed = false;
  /** Whether it or an ancestor moves. */
  carried = false;
  /** Whether it is interpolated, and no ancestor moves. */
  leads = false;
  /** Whether it is carried, changes shape, or has a bone that moves. */
  movesItself = false;
  /** Of a bone: whether it moves a skin that has no motion data, and one that casts a shadow. */
  movesUnmarkedSkin = false;
  movesShadow = false;
  readonly track = new Track();
  readonly instances: Track[] = [];
  instancesMove = false;
  morph: ValueTrack | null = null;
  lens: ValueTrack | null = null;
  #parent: Object3D | null = null;
  #instanceCount = 0;
  #instanceVersion = -1;
  #autoUpdate = true;
  #reversed = false;
  #position?: number[];
  /** As a sky is that follows the camera. What is remembered of it is a frame late. */
  #placedByHook = false;

  constructor(readonly object: Object3D) {}

  get interpolates(): boolean {
    return this.track.moves || this.instancesMove || this.morph?.moves === true || this.lens?.moves === true;
  }

  get #matrix(): mat4 {
    return placeOf(this.object).elements;
  }

  remember(known: boolean, camera: Camera): void {
    const { object, track } = this;
    const { morphTargetInfluences } = object as Mesh;
    known &&= object.parent === this.#parent;
    this.#parent = object.parent;
    this.#autoUpdate = object.matrixAutoUpdate;
    this.posed = this.movesUnmarkedSkin = this.movesShadow = false;
    track.update(this.#matrix, known && !this.#placedByHook, !object.matrixAutoUpdate || !object.matrixWorldAutoUpdate);
    if (track.sudden && object !== camera) {
      const height = viewHeightAt(camera, mat4.getTranslation(place, object.matrixWorld.elements));
      // What is at the camera is carried with it, and a cut is found from the whole picture.
      if (height > 0) track.dropIfFar(height / (object.parent?.matrixWorld.getMaxScaleOnAxis() ?? 1));
    }
    if (morphTargetInfluences) (this.morph ??= new ValueTrack()).update(morphTargetInfluences, known);
    if (object === camera) {
      // three reverses a camera's projection in its first render, which is no motion.
      (this.lens ??= new ValueTrack()).update(
        camera.projectionMatrix.elements,
        known && camera.reversedDepth === this.#reversed,
      );
      this.#reversed = camera.reversedDepth;
      camera.position.toArray((this.#position ??= []));
    }
    if ((object as InstancedMesh).isInstancedMesh) this.#rememberInstances(object as InstancedMesh, known, camera);
  }

  /** After the game's callback has posed the scene for another time: leaves to it whatever it changed. */
  noticePosing(): void {
    const { object, track, morph, lens } = this;
    const version = (object as InstancedMesh).instanceMatrix?.version ?? -1;
    const moved = !mat4.exactEquals(this.#matrix, track.matrix);
    const morphed = morph?.differsFrom((object as Mesh).morphTargetInfluences ?? []) === true;
    const zoomed = lens?.differsFrom((object as Camera).projectionMatrix.elements) === true;
    if (moved) track.moves = false;
    if (morphed) morph.moves = false;
    if (zoomed) lens.moves = false;
    if (version !== this.#instanceVersion) this.instancesMove = false;
    this.posed = moved || morphed || zoomed || version !== this.#instanceVersion;
  }

  /** Whether it changes shape by other means than bones. */
  get deforms(): boolean {
    const { object } = this;
    const posedShape = this.posed && (this.morph !== null || (object as InstancedMesh).isInstancedMesh === true);
    return this.instancesMove || this.morph?.moves === true || posedShape;
  }

  /** Of a camera: whether it moves in the world, or its lens changes. */
  get viewMoves(): boolean {
    return this.carried || this.lens?.moves === true;
  }

  /** Whether its own motion can be drawn as data. */
  get givesMotionData(): boolean {
    const { object } = this;
    if (!isDrawable(object) || this.deforms || 'isBatchedMesh' in object) return false;
    return isSolid(object) && !someMaterial(object, reshapes);
  }

  /** `share` is 0 for the last frame and 1 for this. */
  pose(share: number): void {
    const { object, track, morph, lens } = this;
    if (track.moves) {
      track.blend(this.#matrix, share);
      object.matrixAutoUpdate = false;
      object.matrixWorldNeedsUpdate = true;
      // Hooks read the camera's position, to keep a sky or a label in place.
      if (lens && this.#autoUpdate) this.#moveCamera(share);
    }
    if (morph?.moves) morph.blend((object as Mesh).morphTargetInfluences!, share);
    if (lens?.moves) {
      const { projectionMatrix, projectionMatrixInverse } = object as Camera;
      lens.blend(projectionMatrix.elements, share);
      projectionMatrixInverse.copy(projectionMatrix).invert();
    }
    if (this.instancesMove) this.#poseInstances(object as InstancedMesh, share);
  }

  /** Lets three make its matrix again. */
  handBack(): void {
    const { object } = this;
    object.matrixAutoUpdate = this.#autoUpdate;
    if (object.onBeforeRender === Object3D.prototype.onBeforeRender || !this.#autoUpdate) return;
    object.updateMatrix();
    this.#placedByHook ||= !mat4.exactEquals(this.#matrix, this.track.matrix);
  }

  forget(): void {
    this.seenIn = -1;
  }

  #moveCamera(share: number): void {
    if (share === 1) this.object.position.fromArray(this.#position!);
    else this.object.position.setFromMatrixPosition(this.object.matrix);
  }

  #rememberInstances(mesh: InstancedMesh, known: boolean, camera: Camera): void {
    const { instanceMatrix, count, matrixWorld } = mesh;
    if (instanceMatrix.version === this.#instanceVersion && count === this.#instanceCount && !this.instancesMove)
      return;
    const scale = matrixWorld.getMaxScaleOnAxis();
    this.instancesMove = false;
    for (let index = 0; index < count; index++) {
      const track = (this.instances[index] ??= new Track());
      track.update(readMatrix(instanceMatrix.array, index), known && index < this.#instanceCount);
      if (track.sudden) {
        vec3.transformMat4(place, mat4.getTranslation(place, track.matrix), matrixWorld.elements);
        track.dropIfFar(viewHeightAt(camera, place) / scale);
      }
      this.instancesMove ||= track.moves;
    }
    this.#instanceCount = count;
    this.#instanceVersion = instanceMatrix.version;
  }

  #poseInstances({ instanceMatrix, count }: InstancedMesh, share: number): void {
    for (let index = 0; index < count; index++) {
      const track = this.instances[index];
      if (track.moves) instanceMatrix.array.set(track.blend(scratch, share), 16 * index);
    }
    instanceMatrix.clearUpdateRanges();
    instanceMatrix.needsUpdate = true;
    this.#instanceVersion = instanceMatrix.version;
  }
}
