import {
  AdditiveBlending,
  type Camera,
  CustomBlending,
  LessEqualDepth,
  type Material,
  Matrix4,
  type Object3D,
  OneFactor,
  OneMinusSrcAlphaFactor,
  RGBAFormat,
  type Scene,
  SrcAlphaFactor,
  type Texture,
  Vector4,
  ZeroFactor,
} from 'three';
import ghostShader from '../../glsl/ghost.frag?raw';
import { GHOST_FIELDS, type GhostSettings, ghostsAfter, lookOfGhost } from '../afterimage/ghost-settings.js';
import { validate } from '../checks.js';
import { PastPoses } from '../scene/past-poses.js';
import { isWithin } from '../scene/scene-graph.js';
import type { PassFrame } from './composer-pass.js';
import { depthIsReversed, unmaskBuffers } from './hooks.js';
import type { Host } from './host.js';
import { type Drawable, isDrawable, OBJECT_3D, someMaterial } from './objects.js';
import { Output } from './output.js';
import { encodingBetween, Present } from './present.js';
import { ScenePass } from './scene-pass.js';
import { SceneRenderer } from './scene-renderer.js';
import { COLOR_FUNCTIONS, ScreenProgram } from './screen-program.js';
import { type Area, Target } from './target.js';
import { ThreeGraph } from './three-graph.js';

export type GhostPassOptions = Partial<GhostSettings>;

const OWNER = 'GhostPass';
/** Seconds of poses that are kept at most. */
const LONGEST_REACH = 60;
const TRANSPARENT = [0, 0, 0, 0];
/** How a ghost, which is premultiplied, is laid over the picture. */
const OVER = {
  blending: CustomBlending,
  blendSrc: OneFactor,
  blendDst: OneMinusSrcAlphaFactor,
  depthTest: true,
  depthWrite: false,
  depthFunc: LessEqualDepth,
};

type Uniforms = Record<'ghost' | 'ghostDepth' | 'live', Texture | null> &
  ReturnType<typeof lookOfGhost> & { farDepth: number };

interface Parts {
  readonly sceneRenderer: SceneRenderer;
  /** The object as it is now, which tells where it hides its ghosts, and as it was. */
  readonly live: Target;
  readonly past: Target;
  readonly program: ScreenProgram<Uniforms>;
  readonly present: Present;
}

const onlyTestsDepth = (material: Material): boolean => material.depthTest && !material.depthWrite;
const isShownIn = (scene: Scene, object: Object3D | null): boolean =>
  object !== null && object.visible && (object === scene || isShownIn(scene, object.parent));

/** three's additive blending adds alpha too, so a glow would hide what lies behind its ghost. Returns what undoes the change. */
function keepAlphaUnderGlows(root: Object3D): () => void {
  const changed = new Map<Material, Partial<Material>>();
  root.traverseVisible((object) => {
    for (const material of isDrawable(object) ? [object.material].flat() : []) {
      if (material.blending !== AdditiveBlending) continue;
      const { blending, blendSrc, blendDst, blendSrcAlpha, blendDstAlpha, premultipliedAlpha } = material;
      changed.set(material, { blending, blendSrc, blendDst, blendSrcAlpha, blendDstAlpha });
      Object.assign(material, {
        blending: CustomBlending,
        blendSrc: premultipliedAlpha ? OneFactor : SrcAlphaFactor,
        blendDst: OneFactor,
        blendSrcAlpha: ZeroFactor,
        blendDstAlpha: OneFactor,
      });
    }
  });
  return () => changed.forEach((own, material) => Object.assign(material, own));
}

/** Each option is also a property, which can be set between frames. */
export interface GhostPass extends GhostSettings {}

/** Right after the pass that renders the scene: adds copies of `object`, with its bones, as it was in earlier frames. */
export class GhostPass extends ScenePass<GhostSettings, Parts> {
  readonly #graph = new ThreeGraph();
  readonly #viewProjection = new Matrix4();
  #object!: Object3D;
  #poses!: PastPoses<Object3D>;
  #time = 0;
  /** No ghost is older than this. NaN stands for the next frame's time. */
  #since = NaN;
  #wasShown = true;

  constructor(scene: Scene, camera: Camera, object: Object3D, options: GhostPassOptions = {}) {
    super(OWNER, { fields: GHOST_FIELDS }, scene, camera, options);
    this.object = object;
  }

  /** What leaves ghosts. Another object starts with none. */
  get object(): Object3D {
    return this.#object;
  }

  set object(object: Object3D) {
    validate(OWNER, 'object', object, OBJECT_3D);
    if (object === this.#object) return;
    this.#object = object;
    this.#poses = new PastPoses(this.#graph, object);
    this.reset();
  }

  /** Forgets where the object has been, as after a teleport. */
  reset(): void {
    this.#poses.reset();
    this.#since = NaN;
  }

  /** @internal */
  protected makeParts(host: Host): Parts {
    const uniforms = { ghost: null, ghostDepth: null, live: null, tint: TRANSPARENT, opacity: 0, farDepth: 1 };
    this.#since = NaN;
    return {
      sceneRenderer: new SceneRenderer(host),
      live: new Target(host),
      past: new Target(host),
      program: new ScreenProgram<Uniforms>(host, COLOR_FUNCTIONS + ghostShader, uniforms),
      present: new Present(host),
    };
  }

  /** @internal */
  protected drawFrame(parts: Parts, { host, delta, input, output }: PassFrame): void {
    const poses = this.#poses;
    const shown = this.enabled && isShownIn(this.scene, this.object);
    const reach = Math.min(this.count * this.spacing, LONGEST_REACH);
    if ((shown && !this.#wasShown) || reach > poses.seconds) this.reset();
    if (reach > poses.seconds) poses.seconds = Math.min(2 * reach, LONGEST_REACH);
    this.#wasShown = shown;
    this.#time += Math.abs(delta);
    if (Number.isNaN(this.#since)) this.#since = this.#time;

    const picture = input && input !== output.target ? new Output(host, input) : output;
    if (shown) {
      this.object.updateWorldMatrix(true, true);
      poses.record(this.#time);
      const restoreBlending = keepAlphaUnderGlows(this.object);
      try {
        this.#drawGhosts(parts, host, picture);
      } finally {
        restoreBlending();
        poses.restore();
      }
    }
    if (picture === output) return;
    host.drawing(() =>
      parts.present.draw(output, encodingBetween(host, picture, output, this.inPmndrs), input!.texture),
    );
  }

  #drawGhosts(parts: Parts, host: Host, picture: Output): void {
    const { live, past, program, sceneRenderer } = parts;
    const count = ghostsAfter(this.settings, this.#time - this.#since);
    const area = count > 0 ? this.#findArea(picture) : null;
    if (!area) return;
    const { left, bottom, right, top } = area.region;
    const viewport = new Vector4(left, bottom, right - left, top - bottom);
    const defines = { ...picture.encoding, STRAIGHT_ALPHA: false, FINAL: false, DEPTH: true, BLENDED: true };
    sceneRenderer.beginFrame(this.scene, this.camera);
    this.#renderCopy(parts, host, picture, area, 0);
    for (let index = count; index > 0; index--) {
      this.#renderCopy(parts, host, picture, area, index);
      Object.assign(program.uniforms, lookOfGhost(this.settings, index), {
        ghost: past.texture,
        ghostDepth: past.depthTexture,
        live: live.texture,
        farDepth: depthIsReversed(host.renderer) ? 0 : 1,
      });
      host.drawing(() => {
        picture.bind();
        host.renderer.state.viewport(viewport);
        program.draw(defines, OVER);
      });
    }
    picture.bind();
    host.resolve(false);
  }

  /** The part of the picture that the object and its ghosts stay inside, as working on all of it would cost more than the scene. */
  #findArea({ width, height, viewport, region: whole }: Output): Required<Area> | null {
    const { camera } = this;
    const times = Array.from({ length: this.count + 1 }, (_, index) => this.#time - index * this.spacing);
    const { elements } = this.#viewProjection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    const bounds = viewport.toArray();
    if (!('isArrayCamera' in camera)) this.#poses.findBounds(bounds, times, elements, viewport.toArray());
    const region = {
      left: Math.max(bounds[0], whole.left),
      bottom: Math.max(bounds[1], whole.bottom),
      right: Math.min(bounds[0] + bounds[2], whole.right),
      top: Math.min(bounds[1] + bounds[3], whole.top),
    };
    return region.right > region.left && region.top > region.bottom ? { width, height, viewport, region } : null;
  }

  /** Renders the object alone, as it was `index` spacings ago. */
  #renderCopy({ live, past, sceneRenderer }: Parts, host: Host, picture: Output, area: Area, index: number): void {
    const { renderer, gl } = host;
    const { color, depth, samples } = picture;
    const withAlpha = picture.encoding.OPAQUE
      ? { ...color, format: RGBAFormat, internalFormat: 'RGBA8' as const }
      : color;
    let lacksDepth = false;
    const isPart = (drawable: Drawable): boolean => {
      if (!isWithin<Object3D>(this.#graph, drawable, this.object)) return false;
      lacksDepth ||= someMaterial(drawable, onlyTestsDepth);
      return true;
    };
    this.#poses.pose(this.#time - index * this.spacing);
    (index === 0 ? live : past).bind(area, withAlpha, depth, samples);
    unmaskBuffers(renderer);
    gl.clearBufferfv(gl.COLOR, 0, TRANSPARENT);
    renderer.clear(false, true, true);
    sceneRenderer.part(isPart);
    // A ghost without depth would be laid over everything, as a sprite's is.
    if (lacksDepth && index > 0) sceneRenderer.depthOf(isPart);
  }
}
