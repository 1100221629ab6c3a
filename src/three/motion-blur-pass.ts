import { type Camera, type Object3D, type Scene, Vector4, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import { BOOLEAN, validate, either, FUNCTION, oneOf, wholeBetween } from '../checks.js';
import { MotionBlur, type MotionBlurStats } from '../motion-blur/motion-blur.js';
import type { Schema } from '../options.js';
import { UNMARKED_SPACING } from '../plan/method-chooser.js';
import { ADAPTIVE_SCHEMA, type AdaptiveSettings, exposureFor, type ShutterSettings } from '../time/settings.js';
import { BlurRenderer } from './blur-renderer.js';
import { OBJECT_3D } from './kinds.js';
import { Lights } from './lights.js';
import { type PoseCallback, SceneMemory } from './scene-memory.js';
import { SceneMotion } from './scene-motion.js';
import { ScenePass } from './scene-pass.js';
import { SceneRenderer } from './scene-renderer.js';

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

/** The camera has cut if the picture moves by this share of its height, and this many times as far as a frame ago. */
const CUT_SHARE = 0.5;
const CUT_SUDDENNESS = 8;

/** Each option is also a property, which can be set between frames. */
export interface MotionBlurPass extends MotionBlurPassSettings {}

/** In place of `RenderPass` or, by `draw`, of `renderer.render`: renders the scene with true motion blur, from how it has changed since the last frame. */
export class MotionBlurPass extends ScenePass<MotionBlurPassSettings, MotionBlur> {
  override clear = true;
  /** pmndrs's composer then hands this pass's depth to the effects that need it. */
  readonly needsDepthBlit = true;
  readonly #memory = new SceneMemory();
  readonly #lights = new Lights();
  readonly #meter = new SceneMotion(this.#memory, this.#lights);
  readonly #sceneRenderer = new SceneRenderer();
  readonly #blurRenderer = new BlurRenderer(this.#memory, this.#lights, this.#sceneRenderer);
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
  #afterCut = false;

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
    this.#memory.forget();
    this.#afterCut = true;
  }

  /** Marks an object and its descendants as not having travelled to where they are in the next frame. */
  teleport(object: Object3D): void {
    validate(OWNER, 'the object', object, OBJECT_3D);
    this.#memory.forget(object);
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
    const memory = this.#memory;
    this.#frame.delta = delta;
    this.#sceneRenderer.aim(renderer, scene, camera, input && this.clear);
    memory.remember(scene, camera, delta, this.pose);
    stats.subframes = 1;
    stats.shutter = 0;
    stats.inBetweens = stats.stillLayer = false;
    // Sub-frames have neither the mask's stencil nor a target's further textures.
    stats.limitedBy = masked || (output && output.textures.length > 1) ? 'target' : this.#afterCut ? 'cut' : null;
    this.#afterCut = false;

    try {
      this.bridge.setTarget(output);
      if (this.#needsBlur(renderer, delta)) return this.#blur(blur, output);
      memory.pose(0);
      this.#sceneRenderer.whole();
    } finally {
      if (memory.moves) memory.restore();
    }
  }

  #needsBlur(renderer: WebGLRenderer, delta: number): boolean {
    const memory = this.#memory;
    const meter = this.#meter;
    const stats = this.#stats;
    const lastMotion = stats.motion;
    stats.motion = 0;
    if (!memory.moves || stats.limitedBy) return false;

    const { height } = renderer.getCurrentViewport(this.#viewport);
    this.#lights.find(memory, renderer.shadowMap);
    this.#sceneRenderer.shadowsRest = this.#lights.shadowsRest;
    meter.measure(
      this.camera,
      delta,
      this.#viewport,
      UNMARKED_SPACING * this.spacing,
      renderer.clippingPlanes.length > 0,
    );
    stats.motion = this.#frame.motion = meter.motion;
    this.#frame.unmarkedMotion = meter.unmarkedMotion;
    const cameraMoves = memory.nodeOf(this.camera)?.carried === true;
    if (cameraMoves && meter.motion > CUT_SHARE * height && meter.motion > CUT_SUDDENNESS * lastMotion) {
      stats.limitedBy = 'cut';
      return false;
    }
    const smear = (meter.motion * exposureFor(this, delta)) / delta;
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
