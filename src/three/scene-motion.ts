import { mat4, vec3 } from 'gl-matrix';
import type { Bone, Camera, InstancedMesh, Material, ShaderMaterial, SkinnedMesh } from 'three';
import { BoxSweep } from '../motion/box-sweep.js';
import type { Node } from './node.js';
import { type Drawable, isDrawable, isLight, refracts, someMaterial } from './kinds.js';
import { ODD_SHARE, type SceneMemory } from './scene-memory.js';
import { newMatrix } from '../matrix.js';

/** Pixels a frame that are assumed for a change whose size cannot be known, as of a moving light. */
const UNKNOWN_MOTION = 32;
const MOST_INSTANCES_MEASURED = 256;
const NO_BONES: readonly Bone[] = [];

const seeThrough = (material: Material): boolean => material.transparent || !material.depthWrite || refracts(material);
const custom = (material: Material): boolean => (material as ShaderMaterial).isShaderMaterial === true;

/** Whether the depth buffer tells where the object is, so that the camera's motion applies to it. */
export function isSolid(object: Drawable): boolean {
  return object.isMesh === true && !someMaterial(object, seeThrough);
}

/** Whether its own motion can be drawn as data. A custom shader may put its vertices anywhere. */
export function givesMotionData({ object, deforms }: Node): boolean {
  return (
    isDrawable(object) && isSolid(object) && !deforms && !someMaterial(object, custom) && !('isBatchedMesh' in object)
  );
}

/** Whether the object or its bones move in the world. */
export function movesItself(node: Node, memory: SceneMemory): boolean {
  if (node.carried || node.deforms) return true;
  for (const bone of (node.object as SkinnedMesh).skeleton?.bones ?? NO_BONES)
    if (memory.nodeOf(bone)?.carried) return true;
  return false;
}

/** Whether a camera moves in the world, or its lens changes. */
export function viewMoves(camera: Node | undefined): boolean {
  return camera?.carried === true || camera?.lens?.moves === true;
}

/** Finds how many pixels the scene moves in a frame, from its poses at two instants. */
export class SceneMotion {
  /** Of anything, and of what in-betweens have no data for. */
  motion = 0;
  unmarkedMotion = 0;
  readonly #sweep = new BoxSweep();
  /** The world matrices of the nodes, and the camera, as the game left them. */
  readonly #final: mat4[] = [];
  readonly #finalCamera = newMatrix();
  readonly #camera = newMatrix();
  readonly #now = newMatrix();
  readonly #then = newMatrix();
  readonly #instance = newMatrix();
  readonly #min: vec3 = [0, 0, 0];
  readonly #max: vec3 = [0, 0, 0];

  /** It leaves the scene posed. */
  measure(memory: SceneMemory, camera: Camera, delta: number, width: number, height: number, shadows: boolean): void {
    const { nodes } = memory;
    const cameraMoves = viewMoves(memory.nodeOf(camera));
    this.motion = this.unmarkedMotion = 0;
    this.#sweep.halfWidth = width / 2;
    this.#sweep.halfHeight = height / 2;
    mat4.multiply(this.#finalCamera, camera.projectionMatrix.elements, camera.matrixWorldInverse.elements);
    for (let index = 0; index < nodes.length; index++) {
      if (nodes[index].carried)
        mat4.copy((this.#final[index] ??= newMatrix()), nodes[index].object.matrixWorld.elements);
    }

    for (const node of nodes) {
      const { skeleton, castShadow } = node.object as SkinnedMesh;
      if (!skeleton || (givesMotionData(node) && !(shadows && castShadow))) continue;
      for (const bone of skeleton.bones) {
        const boneNode = memory.nodeOf(bone);
        if (boneNode) boneNode.movesUnmarkedSkin = true;
      }
    }

    memory.pose(-ODD_SHARE * delta);
    mat4.multiply(this.#camera, camera.projectionMatrix.elements, camera.matrixWorldInverse.elements);
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      if (!cameraMoves && !node.carried && !node.deforms) continue;
      this.#measureNode(node, node.carried ? this.#final[index] : node.object.matrixWorld.elements, shadows);
    }
    if (cameraMoves) this.#measureSky(camera);
    this.motion = Math.max(this.motion, this.unmarkedMotion);
  }

  /** For a callback that moved nothing with a pose. */
  assumeUnknown(): void {
    this.motion = this.unmarkedMotion = UNKNOWN_MOTION;
  }

  #measureNode(node: Node, final: mat4, shadows: boolean): void {
    const { object } = node;
    const world = object.matrixWorld.elements;
    if (isLight(object)) {
      // A sun that follows the player changes nothing, and one that turns changes little in a frame.
      if (node.carried && !('isDirectionalLight' in object))
        this.#noteUnmarked(this.#travel(this.#cube(1), world, final, this.#camera));
      return;
    }
    const isBone = (object as Bone).isBone === true;
    if (!isBone && !isDrawable(object)) return;
    // A bone stands for a limb about as long as the way from its parent.
    const box = isBone
      ? this.#cube((object.parent as Bone | null)?.isBone ? object.position.length() / 2 : 0)
      : this.#boxOf(object as Drawable);
    const onScreen = this.#travel(box, world, final, this.#finalCamera);
    const size = Math.max(
      (this.#sweep.right - this.#sweep.left) * this.#sweep.halfWidth,
      (this.#sweep.top - this.#sweep.bottom) * this.#sweep.halfHeight,
      0,
    );
    const seen = this.#sweep.left <= this.#sweep.right;
    const solid = isBone || isSolid(object as Drawable);
    this.motion = Math.max(this.motion, onScreen);
    if (!solid) this.#noteUnmarked(onScreen);

    const castsShadow = shadows && object.castShadow;
    if (node.carried && (isBone ? node.movesUnmarkedSkin : castsShadow || !givesMotionData(node))) {
      // Against the world behind it, with which in-betweens would smear it. Out of view, only its shadow may show.
      this.#noteUnmarked(seen ? this.#travel(box, world, final, this.#camera) : castsShadow ? UNKNOWN_MOTION / 4 : 0);
    }
    if (node.morph?.moves) this.#noteUnmarked(size * Math.min(node.morph.change, 1));
    else if (node.instancesMove) this.#measureInstances(node);
    else if (node.deforms) this.#noteUnmarked(UNKNOWN_MOTION);
  }

  #measureInstances({ object, instances }: Node): void {
    const { count, matrixWorld, geometry } = object as InstancedMesh;
    const box = this.#boxOfGeometry(geometry);
    const stride = Math.ceil(count / MOST_INSTANCES_MEASURED);
    for (let index = 0, skipped = stride; index < count; index++) {
      if (!instances[index].moves || ++skipped < stride) continue;
      skipped = 0;
      mat4.multiply(this.#now, matrixWorld.elements, instances[index].blend(this.#instance, 1));
      mat4.multiply(this.#then, matrixWorld.elements, instances[index].blend(this.#instance, 1 - ODD_SHARE));
      this.#noteUnmarked(this.#travel(box, this.#now, this.#then, this.#camera));
    }
  }

  /** A background texture has no box, and turns with the camera. */
  #measureSky(camera: Camera): void {
    const farAhead = vec3.set(this.#min, 0, 0, camera.reversedDepth ? 0.001 : 0.999);
    vec3.copy(this.#max, vec3.transformMat4(farAhead, farAhead, camera.projectionMatrixInverse.elements));
    const { elements } = camera.matrixWorld;
    this.motion = Math.max(this.motion, this.#travel(true, elements, elements, this.#finalCamera));
  }

  #noteUnmarked(motion: number): void {
    this.unmarkedMotion = Math.max(this.unmarkedMotion, motion);
  }

  /** Pixels a frame, for the box that was set last. */
  #travel(hasBox: boolean, world: mat4, finalWorld: mat4, finalCamera: mat4): number {
    mat4.multiply(this.#now, this.#camera, world);
    mat4.multiply(this.#then, finalCamera, finalWorld);
    const sweep = this.#sweep;
    const seen =
      hasBox &&
      (sweep.measure(this.#min, this.#max, this.#now, this.#then) ||
        sweep.measure(this.#min, this.#max, this.#then, this.#now));
    // A point that was behind the camera a moment ago has no speed worth the name.
    return seen ? Math.min(this.#sweep.step / ODD_SHARE, 8 * this.#sweep.halfWidth) || 0 : 0;
  }

  #cube(half: number): boolean {
    vec3.set(this.#min, -half, -half, -half);
    vec3.set(this.#max, half, half, half);
    return true;
  }

  #boxOf(object: Drawable): boolean {
    const instanced = object as unknown as InstancedMesh;
    if (!instanced.isInstancedMesh) return this.#boxOfGeometry(object.geometry);
    if (!instanced.boundingBox) instanced.computeBoundingBox();
    return this.#boxOfGeometry(instanced);
  }

  #boxOfGeometry(owner: Pick<InstancedMesh, 'boundingBox' | 'computeBoundingBox'>): boolean {
    if (!owner.boundingBox) owner.computeBoundingBox();
    const box = owner.boundingBox!;
    vec3.set(this.#min, box.min.x, box.min.y, box.min.z);
    vec3.set(this.#max, box.max.x, box.max.y, box.max.z);
    return !box.isEmpty();
  }
}
