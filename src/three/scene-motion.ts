import { mat4, vec3 } from 'gl-matrix';
import { type Bone, Box3, type Camera, type InstancedMesh, type Object3D, type SkinnedMesh, type Vector4 } from 'three';
import { newMatrix } from '../matrix.js';
import { BoxSweep } from '../motion/box-sweep.js';
import { Boxes } from './boxes.js';
import { isDrawable, isLight, isSolid, shows, someMaterial } from './kinds.js';
import type { Lights } from './lights.js';
import type { Node } from './node.js';
import { ODD_SHARE, type SceneMemory } from './scene-memory.js';
import { viewHeightAt } from './view-height.js';

/** Pixels a frame that are assumed for a change whose size cannot be known, as of a shader's time. */
const UNKNOWN_MOTION = 32;
const MOST_INSTANCES_MEASURED = 256;

const box = { min: [0, 0, 0] as vec3, max: [0, 0, 0] as vec3 };
const ownBox = new Box3();
const place: vec3 = [0, 0, 0];
const clipThen = newMatrix();
const clipNow = newMatrix();
const instanceThen = newMatrix();
const instanceNow = newMatrix();

function setBox(from: Box3): boolean {
  vec3.set(box.min, from.min.x, from.min.y, from.min.z);
  vec3.set(box.max, from.max.x, from.max.y, from.max.z);
  return !from.isEmpty();
}

function cube(half: number): Box3 {
  ownBox.min.setScalar(-half);
  ownBox.max.setScalar(half);
  return ownBox;
}

/** About how far the box's corners move in the world. It leaves the box's middle in `place`. */
function worldStep(then: mat4, now: mat4): number {
  let ofMiddle = 0;
  let aroundMiddle = 0;
  vec3.lerp(place, box.min, box.max, 0.5);
  for (let row = 0; row < 3; row++) {
    let step = now[12 + row] - then[12 + row];
    for (let axis = 0; axis < 3; axis++) {
      const change = now[4 * axis + row] - then[4 * axis + row];
      step += change * place[axis];
      aroundMiddle += (change * (box.max[axis] - place[axis])) ** 2;
    }
    ofMiddle += step ** 2;
  }
  vec3.transformMat4(place, place, now);
  return Math.sqrt(ofMiddle) + Math.sqrt(aroundMiddle);
}

/** Finds how many pixels the scene moves in a frame, from its poses now and a part of the frame before. */
export class SceneMotion {
  /** Of anything, and of what in-betweens have no data for. */
  motion = 0;
  unmarkedMotion = 0;
  readonly #memory: SceneMemory;
  readonly #lights: Lights;
  readonly #sweep = new BoxSweep();
  readonly #boxes = new Boxes();
  /** The world matrices of the nodes that move, as the game left them. */
  readonly #worldsNow: mat4[] = [];
  readonly #cameraNow = newMatrix();
  readonly #cameraThen = newMatrix();
  #camera!: Camera;
  #pixelsPerDraw = 0;

  constructor(memory: SceneMemory, lights: Lights) {
    this.#memory = memory;
    this.#lights = lights;
  }

  /** It leaves the scene posed. `pixelsPerDraw` is the unmarked motion that takes one draw. */
  measure(camera: Camera, delta: number, { width, height }: Vector4, pixelsPerDraw: number): void {
    const memory = this.#memory;
    const { nodes } = memory;
    const cameraMoves = memory.nodeOf(camera)?.viewMoves === true;
    this.#camera = camera;
    this.#pixelsPerDraw = pixelsPerDraw;
    this.#sweep.halfWidth = width / 2;
    this.#sweep.halfHeight = height / 2;
    this.#boxes.frame++;
    this.motion = this.unmarkedMotion = 0;

    mat4.multiply(this.#cameraNow, camera.projectionMatrix.elements, camera.matrixWorldInverse.elements);
    for (let index = 0; index < nodes.length; index++) {
      const { carried, object } = nodes[index];
      if (carried) mat4.copy((this.#worldsNow[index] ??= newMatrix()), object.matrixWorld.elements);
      if ((object as SkinnedMesh).isSkinnedMesh) this.#markBones(nodes[index]);
    }

    memory.pose(-ODD_SHARE * delta);
    mat4.multiply(this.#cameraThen, camera.projectionMatrix.elements, camera.matrixWorldInverse.elements);
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      const then = node.object.matrixWorld.elements;
      if (cameraMoves || node.movesItself) this.#measureNode(node, then, node.carried ? this.#worldsNow[index] : then);
    }
    if (cameraMoves) this.#measureSky();
    this.#lights.measureTurns();
    this.#noteUnmarked((this.#lights.spotTurn * height + this.#lights.sunEdges * pixelsPerDraw) / ODD_SHARE);
    // The callback moved nothing that has a pose.
    if (memory.hasCallback && this.motion === 0) this.#noteUnmarked(UNKNOWN_MOTION);
  }

  #markBones({ object, givesMotionData }: Node): void {
    for (const bone of (object as SkinnedMesh).skeleton.bones) {
      const node = this.#memory.nodeOf(bone);
      if (!node) continue;
      node.movesUnmarkedSkin ||= !givesMotionData;
      node.movesShadow ||= object.castShadow;
    }
  }

  #measureNode(node: Node, then: mat4, now: mat4): void {
    const { object, carried } = node;
    const bounds = this.#boxOf(object);
    if (!bounds || !setBox(bounds)) return;
    if (isLight(object)) return carried ? this.#noteUnmarked(this.#travel(then, now, this.#cameraThen)) : undefined;

    const drawable = isDrawable(object);
    if (carried && (drawable ? object.castShadow : node.movesShadow)) this.#measureShadow(then, now);
    if (drawable && !node.deforms && !someMaterial(object, shows)) return;

    const sweep = this.#sweep;
    const onScreen = this.#travel(then, now, this.#cameraNow);
    const size = Math.max((sweep.right - sweep.left) * sweep.halfWidth, (sweep.top - sweep.bottom) * sweep.halfHeight);
    this.motion = Math.max(this.motion, onScreen);
    if (drawable && !isSolid(object)) this.#noteUnmarked(onScreen);
    // Against the world behind it, with which in-betweens would smear it.
    if (carried && (drawable ? !node.givesMotionData : node.movesUnmarkedSkin)) {
      this.#noteUnmarked(this.#travel(then, now, this.#cameraThen));
    }

    if (node.morph?.moves) this.#noteUnmarked(Math.max(size, 0) * Math.min(node.morph.change, 1));
    else if (node.instancesMove) this.#measureInstances(node, then, now);
    else if (node.deforms) this.#noteUnmarked(UNKNOWN_MOTION);
  }

  /** In the world, as the shadow may be in view when its caster is not. */
  #measureShadow(then: mat4, now: mat4): void {
    const step = worldStep(then, now) / ODD_SHARE;
    const pixels = (step * 2 * this.#sweep.halfHeight) / viewHeightAt(this.#camera, place);
    if (pixels <= this.unmarkedMotion) return;
    this.#noteUnmarked(Math.min(pixels, (this.#pixelsPerDraw * step) / this.#lights.edgeWidthAt(place)));
  }

  #measureInstances({ object, instances }: Node, then: mat4, now: mat4): void {
    const { count, geometry, castShadow } = object as InstancedMesh;
    if (!setBox(this.#boxes.ofGeometry(geometry))) return;
    const stride = Math.ceil(count / MOST_INSTANCES_MEASURED);
    for (let index = 0, skipped = stride; index < count; index++) {
      if (!instances[index].moves || ++skipped < stride) continue;
      skipped = 0;
      mat4.multiply(instanceThen, then, instances[index].blend(instanceThen, 1 - ODD_SHARE));
      mat4.multiply(instanceNow, now, instances[index].blend(instanceNow, 1));
      this.motion = Math.max(this.motion, this.#travel(instanceThen, instanceNow, this.#cameraNow));
      this.#noteUnmarked(this.#travel(instanceThen, instanceNow, this.#cameraThen));
      if (castShadow) this.#measureShadow(instanceThen, instanceNow);
    }
  }

  /** A background texture has no box, and turns with the camera. */
  #measureSky(): void {
    const { reversedDepth, projectionMatrixInverse, matrixWorld } = this.#camera;
    vec3.transformMat4(box.min, vec3.set(place, 0, 0, reversedDepth ? 0.001 : 0.999), projectionMatrixInverse.elements);
    vec3.copy(box.max, box.min);
    this.motion = Math.max(this.motion, this.#travel(matrixWorld.elements, matrixWorld.elements, this.#cameraNow));
  }

  #noteUnmarked(motion: number): void {
    if (motion > this.unmarkedMotion) this.unmarkedMotion = Math.min(motion, this.#mostMotion);
    this.motion = Math.max(this.motion, this.unmarkedMotion);
  }

  /** A point that was behind the camera a moment ago has no speed worth the name. */
  get #mostMotion(): number {
    return 8 * this.#sweep.halfWidth;
  }

  /** Pixels a frame, for `box`, while the camera goes from where it was to `camera`. */
  #travel(then: mat4, now: mat4, camera: mat4): number {
    const sweep = this.#sweep;
    mat4.multiply(clipThen, this.#cameraThen, then);
    mat4.multiply(clipNow, camera, now);
    const seen =
      sweep.measure(box.min, box.max, clipThen, clipNow) || sweep.measure(box.min, box.max, clipNow, clipThen);
    return seen ? Math.min(sweep.step / ODD_SHARE, this.#mostMotion) || 0 : 0;
  }

  #boxOf(object: Object3D): Box3 | null {
    if ((object as InstancedMesh).isInstancedMesh) return this.#boxes.ofInstances(object as InstancedMesh);
    if (isDrawable(object)) return this.#boxes.ofGeometry(object.geometry);
    // A sun that follows the player changes nothing.
    if (isLight(object)) return 'isDirectionalLight' in object ? null : cube(1);
    // A bone stands for a limb about as long as the way from its parent.
    if ((object as Bone).isBone) return cube((object.parent as Bone | null)?.isBone ? object.position.length() / 2 : 0);
    return null;
  }
}
