import { mat4 } from 'gl-matrix';
import {
  AttachedBindMode,
  DataTexture,
  FloatType,
  GLSL3,
  Matrix4,
  NoBlending,
  type Object3D,
  type PointsMaterial,
  type RenderItem,
  RGBAFormat,
  Scene,
  ShaderMaterial,
  type Side,
  type SkinnedMesh,
  Texture as ThreeTexture,
  Vector2,
} from 'three';
import fragment from '../../glsl/three-motion.frag?raw';
import vertex from '../../glsl/three-motion.vert?raw';
import type { Texture } from '../gl/program.js';
import { motionChunks } from '../motion-blur/in-betweens.js';
import type { Subframe } from '../motion-blur/subframe.js';
import type { Instant } from '../scene/instant.js';
import { multiplyAffine, newMatrix } from '../scene/matrix.js';
import { Look } from '../scene/scene-graph.js';
import type { SceneTracker } from '../scene/scene-tracker.js';
import type { TrackedObject } from '../scene/tracked-object.js';
import { depthIsReversed, drawnItems, lendTexture } from './hooks.js';
import type { Drawable } from './objects.js';
import type { SceneRenderer } from './scene-renderer.js';

/** Draws after which a texture of matrices that was mostly unused in all of them shrinks. */
const IDLE_DRAWS = 600;
/** Matrices in a row of that texture, at three texels each: within the least width that WebGL2 allows. */
const ACROSS = 512;
/** So that a crowd that grows does not make a new texture in every frame. */
const HEADROOM = 1.1;
/** How far a surface may be from its geometry, as a share of its distance: by rounding, and under a custom shader. */
const LEEWAY = { exact: 1e-4, reshaped: 0.02 };

/** Radians of a fast wheel's turn beyond which a straight streak would be nowhere near the arc. */
const MOST_SPIN = Math.PI / 2;

const bone = newMatrix();
const canvasSize = new Vector2();

const hasVectors = ({ moves, look }: TrackedObject<Object3D>): boolean =>
  moves && (look & (Look.WRITES_DEPTH | Look.LATE)) !== 0;
/** The size of points under another material is not known. */
const isDrawnAgain = ({ object, material }: RenderItem): boolean =>
  (object as Drawable).isMesh || ('isPoints' in object && 'isPointsMaterial' in material);
const matricesOf = ({ bones, instances }: TrackedObject<Object3D>): number =>
  bones ? 2 * bones.length : instances?.moves ? Math.ceil((instances.count * instances.width) / 12) : 0;

/** Draws the motion vectors of the movers. It draws them a second time, so the game's materials are never touched. */
export class MotionVectors {
  readonly #tracker: SceneTracker<Object3D>;
  readonly #sceneRenderer: SceneRenderer;
  /** Only within a render does three take single draws. */
  readonly #nothing = new Scene();
  readonly #items: RenderItem[] = [];
  readonly #materials: ShaderMaterial[] = [];
  readonly #uniforms = {
    ends: { value: [new Matrix4(), new Matrix4()] },
    matrices: { value: null as DataTexture | null },
    firstMatrix: { value: 0 },
    instanceShare: { value: 0 },
    sceneDepth: { value: new ThreeTexture() },
    leeway: { value: 0 },
    sparkRadius: { value: 0 },
    pointSize: { value: new Vector2() },
    viewSize: { value: new Vector2() },
    farther: { value: 1 },
  };
  /** Where each mover's matrices start. One with several materials is drawn several times. */
  readonly #firstMatrices = new Map<Object3D, number>();
  #idleDraws = 0;

  constructor(tracker: SceneTracker<Object3D>, sceneRenderer: SceneRenderer) {
    this.#sceneRenderer = sceneRenderer;
    this.#tracker = tracker;
  }

  /** Right after a render of `layer`, in a frame of `delta` seconds. */
  draw({ before, time, after }: Subframe, depth: Texture, layer: string, delta: number): void {
    const { renderer, scene, camera, viewport } = this.#sceneRenderer;
    const tracker = this.#tracker;
    const uniforms = this.#uniforms;
    if (!tracker.active.some((tracked) => hasVectors(tracked) && tracked.layer === layer)) return;
    const matrices = this.#gather(drawnItems(renderer, scene), layer);
    const ends = [tracker.at(before), tracker.at(after)];
    tracker.pose(time);
    if (matrices > 0) this.#writeMatrices(this.#textureFor(matrices), ends);
    lendTexture(renderer, uniforms.sceneDepth.value, depth);
    uniforms.farther.value = depthIsReversed(renderer) ? -1 : 1;
    uniforms.viewSize.value.set(viewport.width, viewport.height);
    const slice = (after - before) / delta;
    this.#nothing.onAfterRender = () => {
      for (const { object, geometry, material: own, group } of this.#items) {
        const tracked = tracker.find(object)!;
        const material = this.#materialFor(object, own.side);
        for (let end = 0; end < 2; end++)
          placeAt(uniforms.ends.value[end], tracked, ends[end], ends[tracked.spin * slice > MOST_SPIN ? 1 : end]);
        if ('isPoints' in object) {
          const { size, sizeAttenuation } = own as PointsMaterial;
          const shrinks = sizeAttenuation && 'isPerspectiveCamera' in camera;
          uniforms.pointSize.value.set(
            size * renderer.getPixelRatio(),
            shrinks ? renderer.getSize(canvasSize).y / 2 : 0,
          );
        }
        uniforms.firstMatrix.value = this.#firstMatrices.get(object) ?? 0;
        uniforms.instanceShare.value = tracked.instances?.moves ? slice * tracked.instances.rate : 0;
        uniforms.sparkRadius.value =
          tracked.look & Look.WRITES_DEPTH ? 0 : (geometry!.boundingSphere?.radius ?? Infinity);
        uniforms.leeway.value = tracked.look & Look.RESHAPED ? LEEWAY.reshaped : LEEWAY.exact;
        material.uniformsNeedUpdate = true;
        renderer.renderBufferDirect(camera, this.#nothing, geometry!, material, object, group as never);
      }
    };
    this.#sceneRenderer.alone(this.#nothing);
  }

  dispose(): void {
    this.#uniforms.matrices.value?.dispose();
    this.#uniforms.matrices.value = null;
    this.#firstMatrices.clear();
    this.#materials.splice(0).forEach((material) => material.dispose());
  }

  /** Picks the movers from what was drawn, and returns how many matrices they need. */
  #gather(lists: readonly RenderItem[][], layer: string): number {
    let matrices = 0;
    this.#items.length = 0;
    this.#firstMatrices.clear();
    for (const items of lists) {
      for (const item of items) {
        const tracked = this.#tracker.find(item.object);
        if (tracked?.layer !== layer || !hasVectors(tracked) || !isDrawnAgain(item)) continue;
        this.#items.push(item);
        if (matricesOf(tracked) === 0 || this.#firstMatrices.has(item.object)) continue;
        this.#firstMatrices.set(item.object, matrices);
        matrices += matricesOf(tracked);
      }
    }
    return matrices;
  }

  /** One texture serves all movers, as an upload costs more than a draw. */
  #textureFor(count: number): Float32Array {
    const { matrices } = this.#uniforms;
    const rows = Math.ceil(count / ACROSS);
    const held = matrices.value?.image.height ?? 0;
    this.#idleDraws = 2 * rows < held ? this.#idleDraws + 1 : 0;
    if (rows > held || this.#idleDraws > IDLE_DRAWS) {
      const height = Math.floor(HEADROOM * rows);
      matrices.value?.dispose();
      matrices.value = new DataTexture(
        new Float32Array(12 * ACROSS * height),
        3 * ACROSS,
        height,
        RGBAFormat,
        FloatType,
      );
    }
    matrices.value!.needsUpdate = true;
    return matrices.value!.image.data as Float32Array;
  }

  #writeMatrices(out: Float32Array, ends: readonly Instant<Object3D>[]): void {
    this.#firstMatrices.forEach((first, object) => {
      const { bones, instances } = this.#tracker.find(object)!;
      if (!bones) return instances!.writeSteps(out, 12 * first, ends[0].share, ends[1].share);
      const { boneInverses } = (object as SkinnedMesh).skeleton;
      for (let index = 0, at = 12 * first; index < 2 * bones.length; index++) {
        multiplyAffine(bone, ends[index & 1].worldOf(bones[index >> 1]), boneInverses[index >> 1].elements);
        for (let part = 0; part < 16; part++) if ((part & 3) < 3) out[at++] = bone[part];
      }
    });
  }

  /** One for each program, as three is slow to switch a material between programs. */
  #materialFor(object: Object3D, side: Side): ShaderMaterial {
    const kind = 'isSkinnedMesh' in object ? 1 : 'isInstancedMesh' in object ? 2 : 'isBatchedMesh' in object ? 3 : 0;
    const variant = side + 3 * ('isPoints' in object ? 4 : kind);
    return (this.#materials[variant] ??= new ShaderMaterial({
      glslVersion: GLSL3,
      vertexShader: motionChunks.vertex + vertex,
      fragmentShader: motionChunks.fragment + fragment,
      defines: { ZANZO_MOTION_OUTPUT: 0, PARTICLES: 'isPoints' in object },
      uniforms: this.#uniforms,
      blending: NoBlending,
      depthTest: false,
      side,
    }));
  }
}

function placeAt(
  out: Matrix4,
  tracked: TrackedObject<Object3D>,
  camera: Instant<Object3D>,
  instant: Instant<Object3D>,
): void {
  const { bindMode, bindMatrixInverse } = tracked.object as SkinnedMesh;
  out.fromArray(camera.viewProjection);
  // An attached skin is placed by its bones alone.
  if (bindMode === AttachedBindMode) return;
  mat4.multiply(out.elements, out.elements, instant.worldOf(tracked));
  if (tracked.bones) out.multiply(bindMatrixInverse);
}
