import { mat4 } from 'gl-matrix';
import {
  AdditiveBlending,
  AttachedBindMode,
  BackSide,
  type Camera,
  FrontSide,
  type GeometryGroup,
  type Material,
  type MeshBasicMaterial,
  type Object3D,
  type PointsMaterial,
  type SkinnedMesh,
  type Sprite,
  Vector2,
} from 'three';
import type { Instant } from '../scene/instant.js';
import { newMatrix } from '../scene/matrix.js';
import { Look } from '../scene/scene-graph.js';
import type { TrackedObject } from '../scene/tracked-object.js';
import type { Host } from './host.js';
import type { Drawable } from './objects.js';
import { StepTextures } from './step-textures.js';
import { isCutout, type VelocityMaterials } from './velocity-materials.js';

type Tracked = TrackedObject<Object3D>;
/** The start of a slice, the time at which it is rendered, and its end. */
export type Instants = readonly Instant<Object3D>[];

/** How far a surface may be from its geometry, as a share of its nearness: by rounding, and under a custom shader. */
const LEEWAY = { exact: 1e-4, reshaped: 0.02 };
/** The same in nearness: a few steps of a 24-bit buffer, or of the half floats that a shader of less precision may use. */
const ROUNDING = { highp: 3e-4, lower: 3 };
/** The opacity from which something see-through gives a pixel its velocity. Blur is missed sooner on what moves. */
const LEAST_OPACITY = { mover: 0.25, scenery: 0.5 };
/** The alpha of a custom shader is unknown, so it drags its background along. That goes unseen up to this share of the view's height. */
const LARGEST_SPARK = 0.06;

const toClip = newMatrix();
const canvasSize = new Vector2();
const weightsBefore: number[] = [];

/** Draws one object at a time to the velocity buffer, with the uniforms for its motion and for each of its materials. */
export class VelocityDraws {
  readonly #host: Host;
  readonly #materials: VelocityMaterials;
  readonly #steps: StepTextures;
  #camera!: Camera;

  constructor(host: Host, materials: VelocityMaterials) {
    this.#host = host;
    this.#materials = materials;
    this.#steps = new StepTextures(host);
  }

  /** Call it with all that a slice will draw. */
  begin(camera: Camera, movers: readonly Tracked[], instants: Instants): void {
    this.#camera = camera;
    this.#steps.writeBones(movers, instants[0]);
  }

  draw(tracked: Tracked, instants: Instants): void {
    const { material, geometry } = tracked.object as Drawable;
    this.#setMotion(tracked, instants);
    if (!Array.isArray(material)) this.#drawPart(tracked, material, null);
    else for (const group of geometry.groups) this.#drawPart(tracked, material[group.materialIndex!], group);
  }

  #setMotion(tracked: Tracked, instants: Instants): void {
    const { uniforms } = this.#materials;
    const { object, bones, instances, morph } = tracked;
    const { bindMode, bindMatrixInverse } = object as SkinnedMesh;
    for (let time = 0; time < 3; time++) {
      const instant = instants[time];
      // An attached skin is placed by its bones alone.
      if (bones && bindMode === AttachedBindMode) mat4.copy(toClip, instant.viewProjection);
      else {
        mat4.multiply(
          toClip,
          instant.viewProjection,
          time === 1 ? object.matrixWorld.elements : instant.worldOf(tracked),
        );
        if (bones) mat4.multiply(toClip, toClip, bindMatrixInverse.elements);
      }
      for (let part = 0; part < 16; part++) uniforms.toClip[16 * time + part] = toClip[part];
      uniforms.stepShares[time] = instances?.moves ? instances.stepsTo(instant.share) : 0;
    }
    uniforms.steps = bones ? this.#steps.bones : instances?.moves ? this.#steps.ofInstances(instances.steps!) : null;
    if (bones) uniforms.firstStep = this.#steps.firstTexelOf(object as SkinnedMesh);

    const { morphAttributes, morphTargetsRelative } = (object as Drawable).geometry;
    if (!morphAttributes.position) return;
    const { morphSteps } = uniforms;
    uniforms.morphsAreRelative = morphTargetsRelative;
    morphSteps.length = morphAttributes.position.length;
    if (!morph?.moves) return void morphSteps.fill(0);
    morph.blend(weightsBefore, instants[0].share);
    morph.blend(morphSteps, instants[2].share);
    for (let index = 0; index < morphSteps.length; index++)
      morphSteps[index] = (morphSteps[index] - weightsBefore[index]) / 2;
  }

  #drawPart(tracked: Tracked, own: Material | undefined, group: GeometryGroup | null): void {
    const { renderer, camera } = this.#host;
    const { uniforms } = this.#materials;
    const object = tracked.object as Drawable;
    if (!own?.visible || !this.#hasKnownShape(tracked, own)) return;
    // The solid parts of a still object move with the world.
    if (!tracked.moves && own.depthTest && own.depthWrite) return;
    uniforms.leeway[0] = tracked.look & Look.RESHAPED ? LEEWAY.reshaped : LEEWAY.exact;
    uniforms.leeway[1] =
      (own.precision ?? renderer.capabilities.precision) === 'highp' ? ROUNDING.highp : ROUNDING.lower;
    if (isCutout(own)) this.#setCutout(tracked, own as MeshBasicMaterial);
    if (object.isPoints || object.isSprite) this.#setBillboard(object, own as PointsMaterial);
    const material = this.#materials.materialFor(object, own);
    material.wireframe = (own as MeshBasicMaterial).wireframe === true;
    material.uniformsNeedUpdate = true;
    renderer.renderBufferDirect(camera, null as never, object.geometry, material, object, group as never);
  }

  /** What a shader places, such as splats and grass, moves with the world. */
  #hasKnownShape({ object, look }: Tracked, own: Material): boolean {
    if (!(look & Look.RESHAPED)) return true;
    const { geometry, isPoints, isInstancedMesh, matrixWorld } = object as Drawable;
    if ('isInstancedBufferGeometry' in geometry) return false;
    if (!('isShaderMaterial' in own)) return true;
    if (isPoints) return false;
    if (look & Look.WRITES_DEPTH) return true;
    // The distance of a mesh says nothing of its instances, which are small things as a rule.
    const distance = isInstancedMesh ? Infinity : Math.abs(this.#materials.uniforms.toClip[16 + 15]);
    const radius = (geometry.boundingSphere?.radius ?? 0) * matrixWorld.getMaxScaleOnAxis();
    return radius * this.#camera.projectionMatrix.elements[5] <= LARGEST_SPARK * distance;
  }

  #setCutout({ object, look, moves }: Tracked, own: MeshBasicMaterial): void {
    const { uniforms } = this.#materials;
    const { map = null, alphaMap = null, transparent, side } = own;
    const hasAlpha = transparent || own.alphaTest > 0;
    uniforms.map = map;
    uniforms.alphaMap = alphaMap;
    uniforms.hasMaps[0] = Number(hasAlpha && map !== null);
    uniforms.hasMaps[1] = Number(hasAlpha && alphaMap !== null);
    map?.matrix.toArray(uniforms.mapTransforms, 0);
    alphaMap?.matrix.toArray(uniforms.mapTransforms, 9);
    uniforms.opacity = hasAlpha ? own.opacity : 1;
    uniforms.leastOpacity = Math.max(moves ? LEAST_OPACITY.mover : LEAST_OPACITY.scenery, own.alphaTest);
    uniforms.isAdditive = own.blending === AdditiveBlending;
    uniforms.testsDepth = own.depthTest;
    uniforms.writesDepth = own.depthTest && own.depthWrite;
    uniforms.isBackdrop = !transparent && !(look & (Look.LATE | Look.REFRACTS));
    uniforms.facing = !(object as Drawable).isMesh ? 0 : side === FrontSide ? 1 : side === BackSide ? -1 : 0;
  }

  /** Follows the shaders of three's `PointsMaterial` and `SpriteMaterial`. */
  #setBillboard(object: Drawable, own: PointsMaterial & { rotation?: number }): void {
    const { renderer } = this.#host;
    const { billboard, spriteAxes } = this.#materials.uniforms;
    const projection = this.#camera.projectionMatrix.elements;
    const isPerspective = projection[11] !== 0;
    if (object.isPoints) {
      billboard[0] = own.size * renderer.getPixelRatio();
      billboard[1] = isPerspective && own.sizeAttenuation ? renderer.getSize(canvasSize).y / 2 : 0;
      return;
    }
    const { center, matrixWorld } = object as unknown as Sprite;
    const axes = matrixWorld.elements;
    const width = Math.hypot(axes[0], axes[1], axes[2]);
    const height = Math.hypot(axes[4], axes[5], axes[6]);
    const cosine = Math.cos(own.rotation ?? 0);
    const sine = Math.sin(own.rotation ?? 0);
    billboard[0] = center.x;
    billboard[1] = center.y;
    billboard[2] = Number(isPerspective && !own.sizeAttenuation);
    spriteAxes[0] = projection[0] * cosine * width;
    spriteAxes[1] = projection[5] * sine * width;
    spriteAxes[2] = -projection[0] * sine * height;
    spriteAxes[3] = projection[5] * cosine * height;
  }
}
