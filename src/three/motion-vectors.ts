import { mat4 } from 'gl-matrix';
import {
  AttachedBindMode,
  DataTexture,
  FloatType,
  GLSL3,
  type InstancedMesh,
  Matrix4,
  NoBlending,
  type Object3D,
  RGBAFormat,
  type Scene,
  ShaderMaterial,
  type Side,
  type SkinnedMesh,
} from 'three';
import vertex from '../../glsl/three-motion.vert?raw';
import { SECOND_BUFFER } from '../gl/offscreen/draw-buffers.js';
import { motionChunks } from '../motion-blur/in-betweens.js';
import type { Subframe } from '../motion-blur/subframe.js';
import type { Instant } from '../scene/instant.js';
import type { SceneTracker } from '../scene/scene-tracker.js';
import type { TrackedObject } from '../scene/tracked-object.js';
import { opaqueItems } from './hooks.js';
import type { SceneRenderer } from './scene-renderer.js';

/** Frames for which a resting skin keeps its bone texture, so that one that stops and starts makes none. */
const IDLE_FRAMES = 600;

/** One mover at the two ends of a slice. */
class Ends {
  frame = -1;
  readonly matrices = [new Matrix4(), new Matrix4()];
  bones: DataTexture | null = null;
}

const bone = new Matrix4();

/**
 * Gives in-betweens the motion of objects with built-in materials. It draws them a second time, to the motion image
 * alone, so the game's materials are never touched.
 */
export class MotionVectors {
  readonly #tracker: SceneTracker<Object3D>;
  readonly #sceneRenderer: SceneRenderer;
  readonly #movers: TrackedObject<Object3D>[] = [];
  readonly #ends = new WeakMap<Object3D, Ends>();
  readonly #boneTextures = new Map<DataTexture, Ends>();
  readonly #materials: ShaderMaterial[] = [];
  readonly #uniforms = { ends: { value: [] as Matrix4[] }, bonesAtEnds: { value: null as DataTexture | null } };
  #frame = 0;
  #sub!: Subframe;
  #gamesAfterRender!: Scene['onAfterRender'];

  constructor(tracker: SceneTracker<Object3D>, sceneRenderer: SceneRenderer) {
    this.#sceneRenderer = sceneRenderer;
    this.#tracker = tracker;
  }

  /** Draws the sub-frame, and then its motion vectors. */
  render(sub: Subframe): void {
    const { scene } = this.#sceneRenderer;
    if (sub.index === 0) this.#findMovers();
    this.#sub = sub;
    for (let end = 0; end < 2 && this.#movers.length > 0; end++) {
      const instant = this.#tracker.at(end ? sub.after : sub.before);
      for (const tracked of this.#movers) this.#capture(tracked, instant, end);
    }
    this.#tracker.pose(sub.time);

    // Only here does three take single draws, and know which objects it has just drawn.
    const hadOwn = Object.hasOwn(scene, 'onAfterRender');
    this.#gamesAfterRender = Reflect.get(scene, 'onAfterRender');
    scene.onAfterRender = this.#afterRender;
    try {
      this.#sceneRenderer.whole();
    } finally {
      if (hadOwn) scene.onAfterRender = this.#gamesAfterRender;
      else Reflect.deleteProperty(scene, 'onAfterRender');
    }
  }

  #findMovers(): void {
    let count = 0;
    for (const tracked of this.#tracker.objects) {
      if (tracked.moves && tracked.hasMotionVectors) this.#movers[count++] = tracked;
    }
    this.#movers.length = count;
    if (++this.#frame % IDLE_FRAMES === 0) this.#freeBoneTextures(this.#frame - IDLE_FRAMES);
  }

  dispose(): void {
    this.#freeBoneTextures(Infinity);
    this.#materials.splice(0).forEach((material) => material.dispose());
  }

  #freeBoneTextures(unusedSince: number): void {
    for (const [texture, ends] of this.#boneTextures) {
      if (ends.frame >= unusedSince) continue;
      texture.dispose();
      ends.bones = null;
      this.#boneTextures.delete(texture);
    }
  }

  #capture(tracked: TrackedObject<Object3D>, instant: Instant<Object3D>, end: number): void {
    const { object } = tracked;
    let ends = this.#ends.get(object);
    if (!ends) this.#ends.set(object, (ends = new Ends()));
    ends.frame = this.#frame;
    const matrix = ends.matrices[end].fromArray(instant.viewProjection);
    const { isSkinnedMesh, skeleton, bindMode, bindMatrixInverse } = object as SkinnedMesh;
    // An attached skin is placed by its bones alone.
    const attached = isSkinnedMesh && bindMode === AttachedBindMode;
    if (!attached) mat4.multiply(matrix.elements, matrix.elements, instant.worldOf(tracked));
    if (!isSkinnedMesh) return;

    if (!attached) matrix.multiply(bindMatrixInverse);
    const { bones, boneInverses } = skeleton;
    if (ends.bones?.image.height !== bones.length) {
      ends.bones = new DataTexture(new Float32Array(32 * bones.length), 8, bones.length, RGBAFormat, FloatType);
      this.#boneTextures.set(ends.bones, ends);
    }
    for (let index = 0; index < bones.length; index++) {
      this.#tracker.worldAt(bone.elements, bones[index], instant);
      bone.multiply(boneInverses[index]);
      ends.bones.image.data!.set(bone.elements, 32 * index + 16 * end);
    }
    ends.bones.needsUpdate = true;
  }

  readonly #afterRender: Scene['onAfterRender'] = (...args) => {
    const { scene, camera } = this.#sceneRenderer;
    // A mirror renders the same scene from within the render.
    if (args[2] === camera && this.#movers.length > 0) this.#sub.withMotion(this.#drawMotion);
    this.#gamesAfterRender.apply(scene, args);
  };

  readonly #drawMotion = (): void => {
    const { renderer, scene, camera } = this.#sceneRenderer;
    (renderer.getContext() as WebGL2RenderingContext).drawBuffers(SECOND_BUFFER);
    for (const { object, geometry, material: own, group } of opaqueItems(renderer, scene)) {
      const ends = this.#ends.get(object);
      if (ends?.frame !== this.#frame) continue;
      const material = this.#materialFor(object, own.side);
      this.#uniforms.ends.value = ends.matrices;
      this.#uniforms.bonesAtEnds.value = ends.bones;
      material.uniformsNeedUpdate = true;
      renderer.renderBufferDirect(camera, scene, geometry!, material, object, group as never);
    }
  };

  /** One for each program, as three is slow to switch a material between programs. */
  #materialFor(object: Object3D, side: Side): ShaderMaterial {
    const variant =
      side +
      3 * Number((object as SkinnedMesh).isSkinnedMesh === true) +
      6 * Number((object as InstancedMesh).isInstancedMesh === true);
    return (this.#materials[variant] ??= new ShaderMaterial({
      glslVersion: GLSL3,
      vertexShader: motionChunks.vertex + vertex,
      fragmentShader: `${motionChunks.fragment}void main() { zanzoMotion(); }`,
      uniforms: this.#uniforms,
      blending: NoBlending,
      depthWrite: false,
      side,
    }));
  }
}
