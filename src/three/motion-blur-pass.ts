import { type Camera, type Object3D, type Scene, Vector4, type WebGLRenderTarget } from 'three';
import { BOOLEAN, validate, either, FUNCTION, oneOf, wholeBetween } from '../checks.js';
import { MotionBlur, type MotionBlurStats } from '../motion-blur/motion-blur.js';
import type { Schema } from '../options.js';
import { UNMARKED_SPACING } from '../plan/method-chooser.js';
import type { PoseCallback } from '../scene/scene-graph.js';
import { SceneTracker } from '../scene/scene-tracker.js';
import { ADAPTIVE_SCHEMA, type AdaptiveSettings, exposureFor, type ShutterSettings } from '../time/settings.js';
import { BlurRenderer } from './blur-renderer.js';
import { OBJECT_3D } from './objects.js';
import { ScenePass } from './scene-pass.js';
import { SceneRenderer } from './scene-renderer.js';
import { ThreeGraph } from './three-graph.js';

export interface MotionBlurPassSettings extends ShutterSettings, AdaptiveSettings {
  /** Whether instants between draws may be reconstructed. Default `'auto'`: only under `subframes: 'auto'`. */
  inBetweens: boolean | 'auto';
  /** Poses the scene exactly, `offset` seconds from the frame. What it leaves alone is interpolated. Default null. */
  pose: PoseCallback | null;
  /** The three.js layer whose objects are drawn once a frame while the camera rests. Default null. */
  stillLayer: number | null;
}

export type MotionBlurPassOptions = Partial<MotionBlurPassSettings>;

export type MotionBlurPassStats = Pick<MotionBlurStats, 'subframes' | 'shutter' | 'inBetweens' | 'cost' | 'bytes'> & {
  /** `'target'`: the frame is sharp, as it was under a `MaskPass` or went to several textures at once. */
  limitedBy: MotionBlurStats['limitedBy'] | 'target';
  /** Pixels that the fastest point moved since the last frame. */
  motion: number;
  stillLayer: boolean;
};

const OWNER = 'MotionBlurPass';
const SCHEMA: Schema<MotionBlurPassSettings> = {
  fields: {
    ...ADAPTIVE_SCHEMA.fields,
    inBetweens: ['auto', either(BOOLEAN, oneOf('auto'))],
    pose: [null, either(FUNCTION, oneOf(null))],
    stillLayer: [null, either(wholeBetween(0, 31), oneOf(null))],
  },
  reconcile: ADAPTIVE_SCHEMA.reconcile,
};

/** Each option is also a property, which can be set between frames. */
export interface MotionBlurPass extends MotionBlurPassSettings {}

/** In place of `RenderPass` or, by `draw`, of `renderer.render`: renders the scene with true motion blur, from how it has changed since the last frame. */
export class MotionBlurPass extends ScenePass<MotionBlurPassSettings, MotionBlur> {
  override clear = true;
  /** pmndrs's composer then hands this pass's depth to the effects that need it. */
  readonly needsDepthBlit = true;
  readonly #graph = new ThreeGraph();
  readonly #tracker = new SceneTracker<Object3D>(this.#graph);
  readonly #sceneRenderer = new SceneRenderer();
  readonly #blurRenderer = new BlurRenderer(this.#tracker, this.#sceneRenderer);
  readonly #frame = { time: 0, delta: 0, motion: 0, unmarkedMotion: 0 };
  readonly #viewport = new Vector4();
  readonly #stats: MotionBlurPassStats = {
    subframes: 0,
    shutter: 0,
    inBetweens: false,
    limitedBy: null,
    cost: NaN,
    bytes: 0,
    motion: 0,
    stillLayer: false,
  };

  constructor(scene: Scene, camera: Camera, options: MotionBlurPassOptions = {}) {
    super(OWNER, SCHEMA, scene, camera, options);
  }

  /** What the last frame did. */
  get stats(): Readonly<MotionBlurPassStats> {
    this.#stats.bytes = (this.core?.stats.bytes ?? 0) + this.bridgeBytes;
    return this.#stats;
  }

  /** Marks a camera cut: the next frame is sharp. */
  reset(): void {
    this.#tracker.reset();
  }

  /** Marks an object and its descendants as not having travelled to where they are in the next frame. */
  teleport(object: Object3D): void {
    validate(OWNER, 'the object', object, OBJECT_3D);
    this.#tracker.teleport(object);
  }

  override dispose(): void {
    super.dispose();
    this.#blurRenderer.dispose();
  }

  /** @internal */
  protected makeCore(gl: WebGL2RenderingContext): MotionBlur {
    return new MotionBlur(gl, { keepDepth: true });
  }

  /** @internal */
  protected configure(blur: MotionBlur, settings: MotionBlurPassSettings): void {
    const names = Object.keys(ADAPTIVE_SCHEMA.fields) as (keyof typeof ADAPTIVE_SCHEMA.fields)[];
    const shared = Object.fromEntries(names.map((name) => [name, settings[name]]));
    blur.set({ ...shared, shutter: settings.exposure === null ? settings.shutter : undefined });
  }

  /** @internal */
  protected drawFrame(
    blur: MotionBlur,
    delta: number,
    input: WebGLRenderTarget | null,
    output: WebGLRenderTarget | null,
    masked: boolean,
  ): void {
    const { renderer } = this.bridge;
    const { scene, camera } = this;
    const stats = this.#stats;
    const tracker = this.#tracker;
    // Sub-frames have neither the mask's stencil nor a target's further textures.
    const sharpTarget = masked || (output !== null && output.textures.length > 1);
    this.#sceneRenderer.aim(renderer, scene, camera, input && this.clear);
    this.#graph.beginFrame(camera, renderer.shadowMap);

    try {
      this.bridge.setTarget(output);
      const { width, height } = renderer.getCurrentViewport(this.#viewport);
      const motion = tracker.measure({
        root: scene,
        camera,
        projection: camera.projectionMatrix.elements,
        delta,
        pose: this.pose,
        width,
        height,
        clipped: renderer.clippingPlanes.length > 0,
        pixelsPerDraw: UNMARKED_SPACING * this.spacing,
      });
      stats.subframes = 1;
      stats.shutter = 0;
      stats.inBetweens = stats.stillLayer = false;
      stats.limitedBy = sharpTarget ? 'target' : motion.cut ? 'cut' : null;
      stats.motion = this.#frame.motion = sharpTarget ? 0 : motion.pixels;
      this.#frame.delta = delta;
      this.#frame.unmarkedMotion = motion.pixelsWithoutVectors;
      this.#sceneRenderer.shadowsRest = motion.shadowsRest;
      if (!stats.limitedBy && this.#needsBlur(motion.pixels, delta)) return this.#blur(blur, output);
      tracker.pose(0);
      this.#sceneRenderer.whole();
    } finally {
      tracker.restore();
    }
  }

  #needsBlur(pixels: number, delta: number): boolean {
    const smear = (pixels * exposureFor(this, delta)) / delta;
    return (
      smear > 0 &&
      (this.subframes === 'auto'
        ? smear > this.spacing || this.minSubframes > 1
        : this.subframes > 1 || this.inBetweens === true)
    );
  }

  #blur(blur: MotionBlur, output: WebGLRenderTarget | null): void {
    const stats = this.#stats;
    const inBetweens = this.inBetweens === 'auto' ? this.subframes === 'auto' : this.inBetweens;
    this.#blurRenderer.prepare(blur, inBetweens, this.stillLayer);
    this.#blurRenderer.render(this.bridge, blur, this.#frame, output);
    stats.stillLayer = this.#blurRenderer.layered;
    ({
      subframes: stats.subframes,
      shutter: stats.shutter,
      inBetweens: stats.inBetweens,
      limitedBy: stats.limitedBy,
      cost: stats.cost,
    } = blur.stats);
  }
}
