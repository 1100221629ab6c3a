// Draws the movers a second time, with a material that writes their velocities. The world's own velocity is not drawn,
// as the smear finds it from depth. There is no depth buffer: a fragment compares itself with the picture's depth, so
// alpha tests and clipping planes need no code. What writes no depth is drawn last, wherever it is opaque enough.

import { mat4 } from 'gl-matrix';
import {
  AdditiveBlending,
  AttachedBindMode,
  BackSide,
  type Camera,
  FrontSide,
  Frustum,
  type GeometryGroup,
  type Material,
  Matrix4,
  type MeshBasicMaterial,
  type Object3D,
  type PointsMaterial,
  type SkinnedMesh,
  type Sprite,
  type Texture,
  Vector2,
  Vector4,
} from 'three';
import earlierDepth from '../../glsl/three/earlier-depth.frag?raw';
import erase from '../../glsl/three/erase.frag?raw';
import moverTiles from '../../glsl/three/mover-tiles.vert?raw';
import type { Sample } from '../plan/plan.js';
import type { Instant } from '../scene/instant.js';
import { newMatrix } from '../scene/matrix.js';
import { Look } from '../scene/scene-graph.js';
import type { SceneTracker } from '../scene/scene-tracker.js';
import type { TrackedObject } from '../scene/tracked-object.js';
import { VELOCITY_WRITER } from '../stages/smear/shaders.js';
import type { Host } from './host.js';
import type { Drawable } from './objects.js';
import type { Output } from './output.js';
import { ScreenProgram } from './screen-program.js';
import type { DepthKind, MoverTiles } from './smear.js';
import { StepTextures } from './step-textures.js';
import { HALF_FLOATS, Target } from './target.js';
import { isCutout, VelocityMaterials } from './velocity-materials.js';

type Tracked = TrackedObject<Object3D>;
/** The start of a slice, the time at which it is rendered, and its end. */
type Instants = readonly Instant<Object3D>[];

/** How far a surface may be from its geometry, as a share of its nearness: by rounding, and under a custom shader. */
const LEEWAY = { exact: 1e-4, reshaped: 0.02 };
/** The same in nearness: a few steps of a 24-bit buffer, or of the half floats that a shader of less precision may use. */
const ROUNDING = { highp: 3e-4, lower: 3 };
/** The opacity from which something see-through gives a pixel its velocity. Blur is missed sooner on what moves. */
const LEAST_OPACITY = { mover: 0.25, scenery: 0.5 };
/** The alpha of a custom shader is unknown, so it drags its background along. That goes unseen up to this share of the view's height. */
const LARGEST_SPARK = 0.06;
/** Radians either way that the arc of a velocity can follow. */
const MOST_TURN = Math.PI / 2;
const NO_VELOCITY = [0, 0, 0, 0];

const frustum = new Frustum();
const viewProjection = new Matrix4();
const toClip = newMatrix();
const canvasSize = new Vector2();
const weightsBefore: number[] = [];

/** The instants of a slice, and nearer ones for wheels that turn too far in it. */
export interface Slice {
  readonly instants: Instants;
  readonly ofFastWheels: Instants;
  /** The radians a frame from which a wheel counts as such. */
  readonly fastSpin: number;
}

/** Call it before the scene is posed for the sample, as a game's callback is posed for each instant. */
export function sliceOf(tracker: SceneTracker<Object3D>, { before, time, after }: Sample): Slice {
  const around = (half: number): Instants => [-half, 0, half].map((offset) => tracker.at(time + offset));
  const half = (after - before) / 2;
  const fastSpin = MOST_TURN * Math.abs(tracker.view.delta / half);
  let fastest = fastSpin;
  for (const { spin } of tracker.active) if (spin > fastest) fastest = spin;
  return { instants: around(half), ofFastWheels: around((half * fastSpin) / fastest), fastSpin };
}

/** The velocities of the movers, at the picture's size. */
export class VelocityBuffer {
  readonly materials: VelocityMaterials;
  readonly #host: Host;
  readonly #tracker: SceneTracker<Object3D>;
  readonly #target: Target;
  readonly #steps: StepTextures;
  readonly #earlierDepth: ScreenProgram<{ depths: Texture | null; earlierDepths: Texture | null; logFar: number }>;
  readonly #erase: ScreenProgram<{ tiles: Texture | null; tileSize: number; viewport: Vector4 }>;
  /** The part of the buffer that the last call drew to, as text. It is empty if that call drew nothing. */
  #lastRegion = '';
  #output!: Output;
  #camera!: Camera;
  #depth!: DepthKind;

  constructor(host: Host, tracker: SceneTracker<Object3D>) {
    this.#host = host;
    this.#tracker = tracker;
    this.materials = new VelocityMaterials(host);
    this.#target = new Target(host);
    this.#steps = new StepTextures(host);
    const uniforms = { depths: null, earlierDepths: null, logFar: 0 };
    this.#earlierDepth = new ScreenProgram(host, VELOCITY_WRITER + earlierDepth, uniforms);
    this.#erase = new ScreenProgram(host, erase, { tiles: null, tileSize: 0, viewport: new Vector4() }, moverTiles);
  }

  /** Starts compiling for whatever is new in the scene. */
  beginFrame(output: Output, camera: Camera, depth: DepthKind, keepsDepth: boolean): void {
    const { materials } = this;
    this.#output = output;
    this.#camera = camera;
    this.#depth = depth;
    materials.beginFrame(depth.defines);
    materials.uniforms.logFar = this.#earlierDepth.uniforms.logFar = depth.logFar;
    materials.uniforms.halfViewport.set([output.viewport.z / 2, output.viewport.w / 2]);
    this.#erase.materialFor({});
    if (keepsDepth) this.#earlierDepth.materialFor(depth.defines);
    for (const { object, look, isNew } of this.#tracker.active)
      if (isNew && look & Look.DRAWN) materials.compileFor(object as Drawable);
  }

  /**
   * Inside `Host.drawing`, after the render that left `depth`. `earlier` is the depth that was there before that, if it
   * was kept. Returns null if nothing has a velocity of its own.
   */
  draw(
    slice: Slice,
    depth: Texture | null,
    earlier: Texture | null,
    overlay: ReadonlySet<Object3D>,
    lastTiles: MoverTiles | null,
  ): Texture | null {
    const movers = this.#findMovers(overlay);
    if (movers.length === 0 && !earlier) {
      this.#lastRegion = '';
      return null;
    }
    this.#steps.writeBones(movers, slice.instants[0]);
    this.#bindEmpty(lastTiles);
    if (earlier) {
      Object.assign(this.#earlierDepth.uniforms, { depths: depth, earlierDepths: earlier });
      this.#earlierDepth.draw(this.#depth.defines);
    }
    this.materials.uniforms.depths = depth;
    for (const tracked of movers) {
      const object = tracked.object as Drawable;
      const { material, geometry } = object;
      this.#setMotion(tracked, tracked.spin > slice.fastSpin && !tracked.bones ? slice.ofFastWheels : slice.instants);
      if (!Array.isArray(material)) this.#drawPart(tracked, material, null);
      else for (const group of geometry.groups) this.#drawPart(tracked, material[group.materialIndex!], group);
    }
    return this.#target.texture;
  }

  /** Whether anything that moves is in view, so that a frame under a resting camera needs a smear. */
  showsMovers(): boolean {
    this.#aimFrustum();
    return this.#tracker.active.some(
      ({ object, look, moves }) => moves && hasVelocities(look) && isInView(object as Drawable),
    );
  }

  /** Movers mostly cover little of the view, so only the tiles that had any are erased. A whole clear costs as much as four taps. */
  #bindEmpty(lastTiles: MoverTiles | null): void {
    const { gl } = this.#host;
    const { viewport, region } = this.#output;
    const key = JSON.stringify([viewport, region]);
    this.#target.bind(this.#output, HALF_FLOATS);
    if (key !== this.#lastRegion || !lastTiles) gl.clearBufferfv(gl.COLOR, 0, NO_VELOCITY);
    else {
      Object.assign(this.#erase.uniforms, lastTiles, { viewport });
      this.#erase.draw({}, {}, 6 * lastTiles.count);
    }
    this.#lastRegion = key;
  }

  #aimFrustum(): void {
    const { projectionMatrix, matrixWorldInverse, coordinateSystem, reversedDepth } = this.#camera;
    viewProjection.multiplyMatrices(projectionMatrix, matrixWorldInverse);
    frustum.setFromProjectionMatrix(viewProjection, coordinateSystem, reversedDepth);
  }

  /** What the render showed and needs velocities, in the order of drawing. */
  #findMovers(overlay: ReadonlySet<Object3D>): Tracked[] {
    const { active, graph } = this.#tracker;
    this.#aimFrustum();
    const solid: Tracked[] = [];
    const seeThrough: Tracked[] = [];
    for (const tracked of active) {
      const { object, look, moves } = tracked;
      const isSolid = look & Look.WRITES_DEPTH;
      if (!hasVelocities(look) || (isSolid && !moves) || overlay.has(object)) continue;
      if (isShown(object) && isInView(object as Drawable)) (isSolid ? solid : seeThrough).push(tracked);
    }
    const view = this.#camera.matrixWorldInverse.elements;
    const depthOf = ({ object: { matrixWorld } }: Tracked): number =>
      view[2] * matrixWorld.elements[12] + view[6] * matrixWorld.elements[13] + view[10] * matrixWorld.elements[14];
    seeThrough.sort((a, b) => graph.drawOrder!(a.object) - graph.drawOrder!(b.object) || depthOf(a) - depthOf(b));
    return solid.concat(seeThrough);
  }

  #setMotion(tracked: Tracked, instants: Instants): void {
    const { uniforms } = this.materials;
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
    const { uniforms } = this.materials;
    const object = tracked.object as Drawable;
    if (!own?.visible || !this.#hasKnownShape(tracked, own)) return;
    uniforms.leeway[0] = tracked.look & Look.RESHAPED ? LEEWAY.reshaped : LEEWAY.exact;
    uniforms.leeway[1] =
      (own.precision ?? renderer.capabilities.precision) === 'highp' ? ROUNDING.highp : ROUNDING.lower;
    if (isCutout(own)) this.#setCutout(own as MeshBasicMaterial, tracked.moves, object.isMesh);
    if (object.isPoints || object.isSprite) this.#setBillboard(object, own as PointsMaterial);
    const material = this.materials.materialFor(object, own);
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
    const distance = isInstancedMesh ? Infinity : Math.abs(this.materials.uniforms.toClip[16 + 15]);
    const radius = (geometry.boundingSphere?.radius ?? 0) * matrixWorld.getMaxScaleOnAxis();
    return radius * this.#camera.projectionMatrix.elements[5] <= LARGEST_SPARK * distance;
  }

  #setCutout(own: MeshBasicMaterial, moves: boolean, hasSides: boolean): void {
    const { uniforms } = this.materials;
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
    uniforms.facing = !hasSides ? 0 : side === FrontSide ? 1 : side === BackSide ? -1 : 0;
  }

  /** Follows the shaders of three's `PointsMaterial` and `SpriteMaterial`. */
  #setBillboard(object: Drawable, own: PointsMaterial & { rotation?: number }): void {
    const { renderer } = this.#host;
    const { billboard, spriteAxes } = this.materials.uniforms;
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

function hasVelocities(look: number): boolean {
  return (look & (Look.WRITES_DEPTH | Look.LATE)) !== 0 && !(look & (Look.INVISIBLE | Look.SCREEN_SPACE));
}

/** The tracker follows every level of detail, of which a render shows one. */
function isShown(object: Object3D | null): boolean {
  return object === null || (object.visible && isShown(object.parent));
}

/** This is three's own test, as its render uploads only what passes it. */
function isInView(object: Drawable): boolean {
  if (!object.frustumCulled) return true;
  return object.isSprite ? frustum.intersectsSprite(object as unknown as Sprite) : frustum.intersectsObject(object);
}
