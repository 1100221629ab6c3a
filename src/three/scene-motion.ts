import { mat4 } from 'gl-matrix';
import type { Camera, InstancedMesh, SkinnedMesh, Vector4 } from 'three';
import { newMatrix } from '../scene/matrix.js';
import { Boxes } from './boxes.js';
import { viewHeightAt, viewProjectionOf } from './camera-view.js';
import { type Drawable, isDrawable, isLight, isMirror, isSolid, shows, someMaterial } from './kinds.js';
import type { Lights } from './lights.js';
import type { Node } from './node.js';
import { PlacedBox } from './placed-box.js';
import { ODD_SHARE, type SceneMemory } from './scene-memory.js';
import { Veils } from './veils.js';

/** Pixels a frame that are assumed for a change whose size cannot be known, as of a shader's time. */
const UNKNOWN_MOTION = 32;
/** Viewport widths a frame. A point that was behind the camera a moment ago has no speed worth the name. */
const MOST_MOTION = 4;
const MOST_INSTANCES_MEASURED = 256;

const instanceThen = newMatrix();
const instanceNow = newMatrix();

/** Finds how many pixels the scene moves in a frame, from its poses now and a part of the frame before. */
export class SceneMotion {
  /** Of anything, and of what in-betweens have no data for. */
  motion = 0;
  unmarkedMotion = 0;
  readonly #memory: SceneMemory;
  readonly #lights: Lights;
  readonly #boxes = new Boxes();
  readonly #box = new PlacedBox();
  readonly #veils = new Veils();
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
  measure(camera: Camera, delta: number, { width, height }: Vector4, pixelsPerDraw: number, clipped: boolean): void {
    const memory = this.#memory;
    const { nodes } = memory;
    const cameraMoves = memory.nodeOf(camera)?.viewMoves === true;
    this.#camera = camera;
    this.#pixelsPerDraw = pixelsPerDraw;
    this.#box.sweep.halfWidth = width / 2;
    this.#box.sweep.halfHeight = height / 2;
    this.motion = this.unmarkedMotion = 0;
    this.#veils.begin(clipped);
    this.#lookAtPresent();

    memory.pose(-ODD_SHARE * delta);
    viewProjectionOf(this.#cameraThen, camera);
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index];
      if (!cameraMoves && !node.movesItself) continue;
      const bounds = this.#boxes.of(node.object);
      const then = node.object.matrixWorld.elements;
      if (bounds && this.#box.place(bounds, then, node.carried ? this.#worldsNow[index] : then))
        this.#measureNode(node);
    }
    // A background texture turns with the camera.
    this.#box.place(this.#boxes.ofSky(camera), camera.matrixWorld.elements, camera.matrixWorld.elements);
    this.#note(cameraMoves ? this.#onScreen() : 0);
    this.#lights.measureTurns();
    this.#noteUnmarked((this.#lights.spotTurn * height + this.#lights.sunEdges * pixelsPerDraw) / ODD_SHARE);
    // The callback moved nothing that has a pose.
    if (memory.hasCallback && this.motion === 0) this.#noteUnmarked(UNKNOWN_MOTION);

    this.motion = Math.min(this.motion, MOST_MOTION * width);
    this.unmarkedMotion = Math.min(this.unmarkedMotion, this.motion);
  }

  #lookAtPresent(): void {
    const { nodes } = this.#memory;
    viewProjectionOf(this.#cameraNow, this.#camera);
    this.#boxes.frame++;
    for (let index = 0; index < nodes.length; index++) {
      const { carried, object } = nodes[index];
      if (carried) mat4.copy((this.#worldsNow[index] ??= newMatrix()), object.matrixWorld.elements);
      if ((object as SkinnedMesh).isSkinnedMesh) this.#markBones(nodes[index]);
      if (isDrawable(object) && !isSolid(object) && someMaterial(object, shows)) this.#addVeil(object);
    }
  }

  #markBones({ object, givesMotionData }: Node): void {
    for (const bone of (object as SkinnedMesh).skeleton.bones) {
      const node = this.#memory.nodeOf(bone);
      if (!node) continue;
      node.movesUnmarkedSkin ||= !givesMotionData;
      node.movesShadow ||= object.castShadow;
    }
  }

  #addVeil(object: Drawable): void {
    if (!this.#box.locate(this.#boxes.of(object)!, object.matrixWorld.elements, this.#cameraNow)) return;
    if (isMirror(object)) this.#veils.hasMirror = true;
    else this.#veils.add(this.#box.sweep);
  }

  #measureNode(node: Node): void {
    const { object, carried, morph } = node;
    const drawable = isDrawable(object);
    if (isLight(object)) return this.#noteUnmarked(carried ? this.#againstWorld() : 0);
    if (carried) this.#measureFromAfar(drawable ? object.castShadow : node.movesShadow);
    if (drawable && !node.deforms && !someMaterial(object, shows)) return;

    const onScreen = this.#onScreen();
    const { sweep } = this.#box;
    const size = Math.max(
      (sweep.right - sweep.left) * sweep.halfWidth,
      (sweep.top - sweep.bottom) * sweep.halfHeight,
      0,
    );
    this.#note(onScreen);
    if (drawable && !isSolid(object)) this.#noteUnmarked(onScreen);
    const marked = drawable ? node.givesMotionData : !node.movesUnmarkedSkin;
    if (carried && (!marked || this.#veils.touch(sweep, onScreen))) this.#noteUnmarked(this.#againstWorld());

    if (morph?.moves) this.#noteUnmarked(size * Math.min(morph.change, 1));
    else if (node.instancesMove) this.#measureInstances(node);
    else if (node.deforms) this.#noteUnmarked(UNKNOWN_MOTION);
  }

  /** A shadow or a reflection may be in view when the object is not, so these go by its step in the world. */
  #measureFromAfar(castsShadow: boolean): void {
    if (!castsShadow && !this.#veils.hasMirror) return;
    const { middle, sweep } = this.#box;
    const step = this.#box.worldStep() / ODD_SHARE;
    const pixels = (step * 2 * sweep.halfHeight) / viewHeightAt(this.#camera, middle);
    if (this.#veils.hasMirror) this.#noteUnmarked(pixels);
    if (pixels <= this.unmarkedMotion) return;
    this.#noteUnmarked(Math.min(pixels, (this.#pixelsPerDraw * step) / this.#lights.edgeWidthAt(middle)));
  }

  #measureInstances({ object, instances }: Node): void {
    const { count, geometry, castShadow } = object as InstancedMesh;
    const { then, now } = this.#box;
    if (!this.#box.place(this.#boxes.ofGeometry(geometry), instanceThen, instanceNow)) return;
    const stride = Math.ceil(count / MOST_INSTANCES_MEASURED);
    for (let index = 0, skipped = stride; index < count; index++) {
      if (!instances[index].moves || ++skipped < stride) continue;
      skipped = 0;
      mat4.multiply(instanceThen, then, instances[index].blend(instanceThen, 1 - ODD_SHARE));
      mat4.multiply(instanceNow, now, instances[index].blend(instanceNow, 1));
      this.#note(this.#onScreen());
      this.#noteUnmarked(this.#againstWorld());
      this.#measureFromAfar(castShadow);
    }
  }

  #onScreen(): number {
    return this.#box.screenStep(this.#cameraThen, this.#cameraNow) / ODD_SHARE;
  }

  /** Against the world behind it, with which in-betweens smear what has no motion data. */
  #againstWorld(): number {
    return this.#box.screenStep(this.#cameraThen, this.#cameraThen) / ODD_SHARE;
  }

  #note(motion: number): void {
    if (motion > this.motion) this.motion = motion;
  }

  #noteUnmarked(motion: number): void {
    if (motion > this.unmarkedMotion) this.unmarkedMotion = motion;
    this.#note(motion);
  }
}
