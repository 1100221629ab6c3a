import { mat4 } from 'gl-matrix';
import {
  AttachedBindMode,
  DataTexture,
  ExternalTexture,
  FloatType,
  GLSL3,
  type InstancedMesh,
  Matrix4,
  type Mesh,
  NoBlending,
  type Object3D,
  RGBAFormat,
  Scene,
  ShaderMaterial,
  type Side,
  type SkinnedMesh,
} from 'three';
import fragment from '../../glsl/three-motion.frag?raw';
import vertex from '../../glsl/three-motion.vert?raw';
import type { Texture } from '../gl/program.js';
import { motionChunks } from '../motion-blur/in-betweens.js';
import type { Subframe } from '../motion-blur/subframe.js';
import type { Instant } from '../scene/instant.js';
import { Look } from '../scene/scene-graph.js';
import type { SceneTracker } from '../scene/scene-tracker.js';
import type { TrackedObject } from '../scene/tracked-object.js';
import { depthIsReversed, drawnItems } from './hooks.js';
import type { SceneRenderer } from './scene-renderer.js';

/** Draws for which a resting mover keeps its texture, so that one that stops and starts makes none. */
const IDLE_DRAWS = 600;
/** In a row of the texture of steps. Three times this is within the smallest texture size that WebGL2 allows. */
const INSTANCES_ACROSS = 512;
/** How far a surface may be from its geometry, as a share of its distance: by rounding, and under a custom shader. */
const LEEWAY = { exact: 1e-4, reshaped: 0.05 };

const bone = new Matrix4();

/** Draws the motion vectors of the movers. It draws them a second time, so the game's materials are never touched. */
export class MotionVectors {
  readonly #tracker: SceneTracker<Object3D>;
  readonly #sceneRenderer: SceneRenderer;
  /** Only within a render does three take single draws. */
  readonly #nothing = new Scene();
  /** Of a skin's bones, or of a mesh's instances. */
  readonly #textures = new Map<Object3D, { texture: DataTexture; usedIn: number }>();
  readonly #materials: ShaderMaterial[] = [];
  readonly #uniforms = {
    ends: { value: [new Matrix4(), new Matrix4()] },
    bonesAtEnds: { value: null as DataTexture | null },
    instanceSteps: { value: null as DataTexture | null },
    instanceShare: { value: 0 },
    sceneDepth: { value: new ExternalTexture() },
    leeway: { value: 0 },
    sparkRadius: { value: 0 },
    farther: { value: 1 },
  };
  #draws = 0;

  constructor(tracker: SceneTracker<Object3D>, sceneRenderer: SceneRenderer) {
    this.#sceneRenderer = sceneRenderer;
    this.#tracker = tracker;
  }

  /** Right after a render of `layer`, in a frame of `delta` seconds. */
  draw({ before, time, after }: Subframe, depth: Texture, layer: string, delta: number): void {
    const { renderer, scene, camera } = this.#sceneRenderer;
    const tracker = this.#tracker;
    const uniforms = this.#uniforms;
    const ends = [tracker.at(before), tracker.at(after)];
    tracker.pose(time);
    uniforms.sceneDepth.value.sourceTexture = depth;
    uniforms.farther.value = depthIsReversed(renderer) ? -1 : 1;
    this.#nothing.onAfterRender = () => {
      for (const items of drawnItems(renderer, scene)) {
        for (const { object, geometry, material: own, group } of items) {
          const tracked = tracker.find(object);
          if (!tracked?.moves || tracked.layer !== layer || !(object as Mesh).isMesh) continue;
          if (!(tracked.look & (Look.WRITES_DEPTH | Look.LATE))) continue;
          uniforms.sparkRadius.value =
            tracked.look & Look.WRITES_DEPTH ? 0 : (geometry!.boundingSphere?.radius ?? Infinity);
          const material = this.#materialFor(object, own.side);
          this.#place(tracked, ends);
          uniforms.instanceShare.value = tracked.instances?.moves ? (after - before) / delta : 0;
          uniforms.leeway.value = tracked.look & Look.RESHAPED ? LEEWAY.reshaped : LEEWAY.exact;
          material.uniformsNeedUpdate = true;
          renderer.renderBufferDirect(camera, this.#nothing, geometry!, material, object, group as never);
        }
      }
    };
    this.#sceneRenderer.alone(this.#nothing);
    if (++this.#draws % IDLE_DRAWS === 0) this.#freeTextures(this.#draws - IDLE_DRAWS);
  }

  dispose(): void {
    this.#freeTextures(Infinity);
    this.#materials.splice(0).forEach((material) => material.dispose());
  }

  #freeTextures(unusedSince: number): void {
    for (const [object, { texture, usedIn }] of this.#textures) {
      if (usedIn >= unusedSince) continue;
      texture.dispose();
      this.#textures.delete(object);
    }
  }

  #textureOf(object: Object3D, width: number, height: number): DataTexture {
    let entry = this.#textures.get(object);
    if (entry?.texture.image.height !== height) {
      entry?.texture.dispose();
      const texture = new DataTexture(new Float32Array(4 * width * height), width, height, RGBAFormat, FloatType);
      this.#textures.set(object, (entry = { texture, usedIn: 0 }));
    }
    entry.usedIn = this.#draws;
    entry.texture.needsUpdate = true;
    return entry.texture;
  }

  /** Sets the uniforms that say where a mover is at the two ends of the slice. */
  #place(tracked: TrackedObject<Object3D>, ends: readonly Instant<Object3D>[]): void {
    const { object, instances } = tracked;
    const { isSkinnedMesh, skeleton, bindMode, bindMatrixInverse } = object as SkinnedMesh;
    const uniforms = this.#uniforms;
    const bones = (uniforms.bonesAtEnds.value = isSkinnedMesh
      ? this.#textureOf(object, 8, skeleton.bones.length)
      : null);
    for (let end = 0; end < 2; end++) {
      const matrix = uniforms.ends.value[end].fromArray(ends[end].viewProjection);
      // An attached skin is placed by its bones alone.
      if (!bones || bindMode !== AttachedBindMode) {
        mat4.multiply(matrix.elements, matrix.elements, ends[end].worldOf(tracked));
        if (bones) matrix.multiply(bindMatrixInverse);
      }
      for (let index = 0; bones && index < skeleton.bones.length; index++) {
        this.#tracker.worldAt(bone.elements, skeleton.bones[index], ends[end]);
        bones.image.data!.set(bone.multiply(skeleton.boneInverses[index]).elements, 32 * index + 16 * end);
      }
    }
    uniforms.instanceSteps.value = null;
    if (!instances?.moves) return;
    const across = Math.min((object as InstancedMesh).instanceMatrix.count, INSTANCES_ACROSS);
    const steps = this.#textureOf(
      object,
      3 * across,
      Math.ceil((object as InstancedMesh).instanceMatrix.count / across),
    );
    instances.track.writeSteps((uniforms.instanceSteps.value = steps).image.data as Float32Array, instances.count);
  }

  /** One for each program, as three is slow to switch a material between programs. */
  #materialFor(object: Object3D, side: Side): ShaderMaterial {
    const variant =
      side +
      3 * Number((object as SkinnedMesh).isSkinnedMesh === true) +
      6 * Number((object as InstancedMesh).isInstancedMesh === true);
    return (this.#materials[variant] ??= new ShaderMaterial({
      glslVersion: GLSL3,
      vertexShader: motionChunks.vertex + vertex,
      fragmentShader: motionChunks.fragment + fragment,
      defines: { ZANZO_MOTION_OUTPUT: 0 },
      uniforms: this.#uniforms,
      blending: NoBlending,
      depthTest: false,
      side,
    }));
  }
}
