import { type Camera, type Material, Matrix4, type Object3D, type Scene } from 'three';
import { type Ghost, GHOST_FIELDS, GhostRenderer, type GhostSettings } from '../afterimage/ghost-renderer.js';
import { validate } from '../checks.js';
import { PresentProgram } from '../gl/copy.js';
import type { Bounds } from '../gl/output/bounds.js';
import type { PassContext } from '../gl/pass-context.js';
import { PastPoses } from '../scene/past-poses.js';
import { isWithin } from '../scene/scene-graph.js';
import type { PassFrame } from './composer-pass.js';
import { encodingBetween } from './encodings.js';
import { textureOf, watchEncoders } from './hooks.js';
import { type Drawable, OBJECT_3D, someMaterial } from './objects.js';
import { ScenePass } from './scene-pass.js';
import { SceneRenderer } from './scene-renderer.js';
import { ThreeGraph } from './three-graph.js';

export type GhostPassOptions = Partial<GhostSettings>;

const OWNER = 'GhostPass';
/** Seconds of poses that are kept at most. */
const LONGEST_REACH = 60;
const BUFFERS = { samples: 'auto', depth: 'auto', stencil: 'auto' } as const;

interface Parts {
  readonly ghosts: GhostRenderer;
  readonly sceneRenderer: SceneRenderer;
  readonly present: PresentProgram;
}

const onlyTestsDepth = (material: Material): boolean => material.depthTest && !material.depthWrite;
const isShownIn = (scene: Scene, object: Object3D | null): boolean =>
  object !== null && object.visible && (object === scene || isShownIn(scene, object.parent));

/** Each option is also a property, which can be set between frames. */
export interface GhostPass extends GhostSettings {}

/** Right after the pass that renders the scene: adds copies of `object`, with its bones, as it was in earlier frames. */
export class GhostPass extends ScenePass<GhostSettings, Parts> {
  readonly #graph = new ThreeGraph();
  readonly #bounds: [number, number, number, number] = [0, 0, 0, 0];
  readonly #viewProjection = new Matrix4();
  #object!: Object3D;
  #past!: PastPoses<Object3D>;
  #time = 0;
  #wasShown = true;
  #lacksDepth = false;

  constructor(scene: Scene, camera: Camera, object: Object3D, options: GhostPassOptions = {}) {
    super(OWNER, { fields: GHOST_FIELDS }, scene, camera, options);
    this.object = object;
    watchEncoders();
  }

  /** What leaves ghosts. Another object starts with none. */
  get object(): Object3D {
    return this.#object;
  }

  set object(object: Object3D) {
    validate(OWNER, 'object', object, OBJECT_3D);
    if (object === this.#object) return;
    this.#object = object;
    this.#past = new PastPoses(this.#graph, object);
    this.reset();
  }

  /** Forgets where the object has been, as after a teleport. */
  reset(): void {
    this.#past.reset();
    this.parts?.ghosts.reset();
  }

  /** @internal */
  protected makeParts(context: PassContext): Parts {
    const ghosts = new GhostRenderer(context);
    ghosts.reset();
    return { ghosts, sceneRenderer: new SceneRenderer(context), present: new PresentProgram(context) };
  }

  /** @internal */
  protected drawFrame({ ghosts, sceneRenderer, present }: Parts, frame: PassFrame): void {
    const { host, input, output } = frame;
    const { renderer } = host;
    const past = this.#past;
    const shown = isShownIn(this.scene, this.object);
    const reach = Math.min(this.count * this.spacing, LONGEST_REACH);
    if ((shown && !this.#wasShown) || reach > past.seconds) this.reset();
    if (reach > past.seconds) past.seconds = Math.min(2 * reach, LONGEST_REACH);
    this.#wasShown = shown;
    this.#time += Math.abs(frame.delta);

    if (shown) {
      sceneRenderer.aim({ ...frame, output: input ?? output }, this.scene, this.camera);
      this.object.updateWorldMatrix(true, true);
      past.record(this.#time);
      try {
        const ghostsFrame = { time: this.#time, bounds: this.#findBounds(sceneRenderer.viewport.toArray()) };
        const draw = (ghost: Ghost): void =>
          sceneRenderer.into(ghost.framebuffer, () => this.#draw(sceneRenderer, ghost));
        host.run(input ?? output, {}, () => ghosts.draw({ ...this.settings, ...BUFFERS }, ghostsFrame, draw));
      } finally {
        past.restore();
      }
    }
    if (!input || output) return;
    host.run(null, encodingBetween(renderer, input, null, frame.encoded), () =>
      present.draw(textureOf(renderer, input)),
    );
  }

  /** Resolving and laying over the whole screen for each ghost would cost more than the scene. */
  #findBounds(viewport: [number, number, number, number]): Bounds {
    const { camera } = this;
    const times = Array.from({ length: this.count + 1 }, (_, index) => this.#time - index * this.spacing);
    const { elements } = this.#viewProjection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.#past.findBounds(this.#bounds, times, elements, viewport);
    return 'isArrayCamera' in camera ? viewport : this.#bounds;
  }

  #draw(sceneRenderer: SceneRenderer, { time, index }: Ghost): void {
    this.#past.pose(time);
    this.#lacksDepth = false;
    sceneRenderer.part(this.#isPart);
    // A ghost without depth would be laid over everything, as a sprite's is.
    if (this.#lacksDepth && index > 0) sceneRenderer.depthOf(this.#isPart);
  }

  readonly #isPart = (drawable: Drawable): boolean => {
    if (!isWithin<Object3D>(this.#graph, drawable, this.object)) return false;
    this.#lacksDepth ||= someMaterial(drawable, onlyTestsDepth);
    return true;
  };
}
