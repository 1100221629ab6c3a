import { type Camera, type Material, Matrix4, type Object3D, type Scene, Vector4, type WebGLRenderTarget } from 'three';
import { type Ghost, GHOST_FIELDS, Ghosts, type GhostSettings, type GhostsFrame } from '../afterimage/ghosts.js';
import { validate } from '../checks.js';
import { PastPoses } from '../scene/past-poses.js';
import { isWithin } from '../scene/scene-graph.js';
import { textureOf } from './bridge.js';
import { encodingBetween } from './encodings.js';
import { type Drawable, OBJECT_3D, someMaterial } from './objects.js';
import { ScenePass } from './scene-pass.js';
import { SceneRenderer } from './scene-renderer.js';
import { ThreeGraph } from './three-graph.js';

export type GhostPassOptions = Partial<GhostSettings>;

const OWNER = 'GhostPass';
const LONGEST_REACH = 60;

const onlyTestsDepth = (material: Material): boolean => material.depthTest && !material.depthWrite;
const isShownIn = (scene: Scene, object: Object3D | null): boolean =>
  object !== null && object.visible && (object === scene || isShownIn(scene, object.parent));

/** Each option is also a property, which can be set between frames. */
export interface GhostPass extends GhostSettings {}

/** Right after the pass that renders the scene: adds copies of `object`, with its bones, as it was in earlier frames. */
export class GhostPass extends ScenePass<GhostSettings, Ghosts> {
  readonly #sceneRenderer = new SceneRenderer();
  readonly #frame: GhostsFrame = { time: 0 };
  readonly #graph = new ThreeGraph();
  readonly #bounds: [number, number, number, number] = [0, 0, 0, 0];
  readonly #viewProjection = new Matrix4();
  readonly #viewport = new Vector4();
  readonly #past: PastPoses<Object3D>;
  #wasShown = true;
  #lacksDepth = false;

  constructor(
    scene: Scene,
    camera: Camera,
    readonly object: Object3D,
    options: GhostPassOptions = {},
  ) {
    super(OWNER, { fields: GHOST_FIELDS }, scene, camera, options);
    validate(OWNER, 'object', object, OBJECT_3D);
    this.#past = new PastPoses(this.#graph, object);
  }

  /** Forgets where the object has been, as after a teleport. */
  reset(): void {
    this.#past.reset();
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
    if (reach <= this.#past.seconds) return;
    this.#past.seconds = Math.min(2 * reach, LONGEST_REACH);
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
    const shown = isShownIn(this.scene, this.object);
    if (shown && !this.#wasShown) this.reset();
    this.#wasShown = shown;
    this.#frame.time += Math.abs(delta);
    if (shown) this.#drawGhosts(ghosts, input ?? output);
    if (!input || output) return;
    bridge.enter(null);
    try {
      bridge.transfer.show(
        textureOf(bridge.renderer, input),
        encodingBetween(bridge.renderer, input, null, this.inPmndrs),
      );
    } finally {
      bridge.leave();
    }
  }

  #drawGhosts(ghosts: Ghosts, target: WebGLRenderTarget | null): void {
    const { bridge } = this;
    this.#sceneRenderer.aim(bridge.renderer, this.scene, this.camera);
    this.object.updateWorldMatrix(true, true);
    this.#past.record(this.#frame.time);
    bridge.enter(target);
    try {
      this.#findBounds();
      ghosts.render(this.#frame, this.#drawGhost);
    } finally {
      bridge.leave();
      this.#past.restore();
    }
  }

  /** Resolving and laying over the whole screen for each ghost would cost more than the scene. */
  #findBounds(): void {
    const { camera } = this;
    const times = Array.from({ length: this.count + 1 }, (_, index) => this.#frame.time - index * this.spacing);
    const viewport = this.bridge.renderer.getCurrentViewport(this.#viewport).toArray();
    const { elements } = this.#viewProjection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.#past.findBounds(this.#bounds, times, elements, viewport);
    this.#frame.bounds = 'isArrayCamera' in camera ? viewport : this.#bounds;
  }

  readonly #isPart = (drawable: Drawable): boolean => {
    if (!isWithin<Object3D>(this.#graph, drawable, this.object)) return false;
    this.#lacksDepth ||= someMaterial(drawable, onlyTestsDepth);
    return true;
  };

  readonly #drawGhost = ({ time, framebuffer, index }: Ghost): void => {
    this.#past.pose(time);
    this.#lacksDepth = false;
    this.bridge.redirect(framebuffer);
    this.#sceneRenderer.part(this.#isPart, true);
    // A ghost without depth would be laid over everything, as a sprite's is.
    if (this.#lacksDepth && index > 0) this.#sceneRenderer.depthOf(this.#isPart);
    this.bridge.settle();
  };
}
