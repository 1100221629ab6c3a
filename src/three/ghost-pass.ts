import {
  type Camera,
  Matrix4,
  type Object3D,
  type Scene,
  Vector4,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { type Ghost, GHOST_FIELDS, Ghosts, type GhostSettings, type GhostsFrame } from '../afterimage/ghosts.js';
import { demand } from '../checks.js';
import { PoseHistory } from '../motion/pose-history.js';
import { outputFor, textureOf } from './bridge.js';
import { ComposerPass } from './composer-pass.js';
import { CAMERA, OBJECT_3D } from './kinds.js';
import { SceneRenderer } from './scene-renderer.js';
import { ScreenBounds } from './screen-bounds.js';

export type GhostPassOptions = Partial<GhostSettings>;

/** One object of the chosen hierarchy. */
interface Part {
  readonly history: PoseHistory;
  /** The matrix and the flag as the game left them. */
  readonly matrix: Matrix4;
  autoUpdate: boolean;
}

const OWNER = 'GhostPass';
const LONGEST_REACH = 60;

/** Each option is also a property, which can be set between frames. */
export interface GhostPass extends GhostSettings {}

/** After the pass that renders the scene: adds copies of `object`, with its bones, as it was in earlier frames. */
export class GhostPass extends ComposerPass<GhostSettings, Ghosts> {
  readonly #sceneRenderer = new SceneRenderer();
  readonly #frame: GhostsFrame = { time: 0 };
  readonly #bounds = new ScreenBounds();
  readonly #viewport = new Vector4();
  readonly #pose = { matrix: new Matrix4().elements };
  readonly #toParent = new Matrix4();
  #parts = new WeakMap<Object3D, Part>();
  #reach = 0;
  #ghostTime = 0;

  constructor(
    public scene: Scene,
    public camera: Camera,
    readonly object: Object3D,
    options: GhostPassOptions = {},
  ) {
    super(OWNER, { fields: GHOST_FIELDS }, options);
    demand(OWNER, 'scene', scene, OBJECT_3D);
    demand(OWNER, 'camera', camera, CAMERA);
    demand(OWNER, 'object', object, OBJECT_3D);
  }

  /** Without a composer: call it after the scene is rendered. */
  draw(renderer: WebGLRenderer, delta?: number): void {
    this.run(renderer, delta);
  }

  /** Forgets where the object has been, as after a teleport. */
  reset(): void {
    this.#parts = new WeakMap();
    this.core?.reset();
  }

  /** @internal */
  protected makeCore(gl: WebGL2RenderingContext): Ghosts {
    const ghosts = new Ghosts(gl);
    ghosts.reset();
    return ghosts;
  }

  /** @internal */
  protected configure(ghosts: Ghosts, settings: GhostSettings): void {
    ghosts.set(settings);
    const reach = Math.min(settings.count * settings.spacing, LONGEST_REACH);
    if (reach <= this.#reach) return;
    this.#reach = Math.min(2 * reach, LONGEST_REACH);
    this.reset();
  }

  /** @internal */
  protected drawFrame(
    ghosts: Ghosts,
    delta: number,
    input: WebGLRenderTarget | null,
    output: WebGLRenderTarget | null,
  ): void {
    const { bridge } = this;
    const { renderer } = bridge;
    this.#frame.time += Math.abs(delta);
    this.#drawGhosts(ghosts, input ?? output);
    if (!input || output) return;
    bridge.enter(null);
    try {
      bridge.transfer.show(textureOf(renderer, input), outputFor(renderer, null));
    } finally {
      bridge.leave();
    }
  }

  #drawGhosts(ghosts: Ghosts, target: WebGLRenderTarget | null): void {
    const { object, bridge } = this;
    this.#sceneRenderer.aim(bridge.renderer, this.scene, this.camera, false);
    object.updateWorldMatrix(true, true);
    object.traverse(this.#record);
    this.#toParent.identity();
    if (object.parent) this.#toParent.copy(object.parent.matrixWorld).invert();
    bridge.enter(target);
    try {
      this.#findBounds();
      ghosts.render(this.#frame, this.#drawGhost);
    } finally {
      bridge.leave();
      object.traverse(this.#restore);
      object.updateMatrixWorld(true);
    }
  }

  /** Resolving and laying over the whole screen for each ghost would cost more than the scene. */
  #findBounds(): void {
    this.#bounds.begin(this.camera);
    for (let index = 0; index <= this.count; index++) {
      this.#poseAt(this.#frame.time - index * this.spacing);
      this.#bounds.add(this.object);
    }
    this.#frame.bounds = this.#bounds.within(this.bridge.renderer.getCurrentViewport(this.#viewport));
  }

  #poseAt(time: number): void {
    this.#ghostTime = time;
    this.object.traverse(this.#poseInPast);
    this.object.updateMatrixWorld(true);
  }

  readonly #record = (object: Object3D): void => {
    let part = this.#parts.get(object);
    if (!part)
      this.#parts.set(
        object,
        (part = { history: new PoseHistory({ seconds: this.#reach }), matrix: new Matrix4(), autoUpdate: true }),
      );
    part.matrix.copy(object.matrix);
    part.autoUpdate = object.matrixAutoUpdate;
    // The chosen object's ghosts stay where it was in the world, even if its parent moves on.
    this.#pose.matrix = (object === this.object ? object.matrixWorld : object.matrix).elements;
    part.history.record(this.#frame.time, this.#pose);
  };

  readonly #restore = (object: Object3D): void => {
    const part = this.#parts.get(object);
    if (!part) return;
    object.matrix.copy(part.matrix);
    object.matrixAutoUpdate = part.autoUpdate;
  };

  readonly #poseInPast = (object: Object3D): void => {
    this.#parts.get(object)?.history.matrixAt(object.matrix.elements, this.#ghostTime);
    if (object === this.object) object.matrix.premultiply(this.#toParent);
    object.matrixAutoUpdate = false;
  };

  readonly #isPart = (object: Object3D | null): boolean =>
    object !== null && (object === this.object || this.#isPart(object.parent));

  readonly #drawGhost = ({ time, framebuffer }: Ghost): void => {
    this.#poseAt(time);
    this.bridge.redirect(framebuffer);
    this.#sceneRenderer.part(this.#isPart, true);
    this.bridge.settle();
  };
}
