import { type Camera, type Object3D, Scene } from 'three';
import { BOOLEAN, either, FUNCTION, oneOf, validate, wholeBetween } from '../checks.js';
import type { PassContext } from '../gl/pass-context.js';
import { ENGINE_SETTINGS, EngineBlur, type EngineStats, NO_STATS } from '../motion-blur/engine-blur.js';
import type { Schema } from '../options.js';
import { PLAN_SCHEMA, type PlanSettings } from '../plan/settings.js';
import type { PoseCallback } from '../scene/scene-graph.js';
import { SceneTracker } from '../scene/scene-tracker.js';
import { BlurRenderer } from './blur-renderer.js';
import type { PassFrame } from './composer-pass.js';
import { encodingOf } from './encodings.js';
import { renderBy } from './hooks.js';
import { OBJECT_3D } from './objects.js';
import { ScenePass } from './scene-pass.js';
import { SceneRenderer } from './scene-renderer.js';
import { ThreeGraph } from './three-graph.js';

export interface MotionBlurPassSettings extends PlanSettings {
  /** Whether instants between draws may be reconstructed. Default `'auto'`: only under `subframes: 'auto'`. */
  inBetweens: boolean | 'auto';
  /** Poses the scene exactly, `offset` seconds from the frame. What it leaves alone is interpolated. Default null. */
  pose: PoseCallback | null;
  /** The three.js layer whose objects are drawn once a frame while the camera rests. Default null. */
  stillLayer: number | null;
}

export type MotionBlurPassOptions = Partial<MotionBlurPassSettings>;

export interface MotionBlurPassStats extends EngineStats {
  /** `'target'`: the frame is sharp under a `MaskPass` and into several textures, and has one render if it uses stencil. */
  limitedBy: EngineStats['limitedBy'];
}

const OWNER = 'MotionBlurPass';
const INDEX = wholeBetween(0, 2 ** 31);
const SCHEMA: Schema<MotionBlurPassSettings> = {
  fields: {
    ...PLAN_SCHEMA.fields,
    inBetweens: ['auto', either(BOOLEAN, oneOf('auto'))],
    pose: [null, either(FUNCTION, oneOf(null))],
    stillLayer: [null, either(wholeBetween(0, 31), oneOf(null))],
  },
  reconcile: PLAN_SCHEMA.reconcile,
};

interface Parts {
  readonly blur: EngineBlur;
  readonly sceneRenderer: SceneRenderer;
  readonly blurRenderer: BlurRenderer;
}

/** Each option is also a property, which can be set between frames. */
export interface MotionBlurPass extends MotionBlurPassSettings {}

/** In place of `RenderPass` or, by `draw`, of `renderer.render`: renders the scene with true motion blur, from how it has changed since the last frame. */
export class MotionBlurPass extends ScenePass<MotionBlurPassSettings, Parts> {
  override clear = true;
  /** pmndrs's composer then hands this pass's depth to the effects that need it. */
  readonly needsDepthBlit = true;
  readonly #graph = new ThreeGraph();
  readonly #tracker = new SceneTracker<Object3D>(this.#graph);
  readonly #nothing = new Scene();
  readonly #stats: MotionBlurPassStats = { ...NO_STATS };

  constructor(scene: Scene, camera: Camera, options: MotionBlurPassOptions = {}) {
    super(OWNER, SCHEMA, scene, camera, options);
  }

  /** What the last frame did. */
  get stats(): Readonly<MotionBlurPassStats> {
    this.#stats.bytes = this.bytes;
    return this.#stats;
  }

  /** Marks a camera cut: the next frame is sharp. */
  reset(): void {
    this.#tracker.reset();
  }

  /** Marks an object and its descendants, or only its instance or particle `index`, as not having travelled to where they are in the next frame. */
  teleport(object: Object3D, index?: number): void {
    validate(OWNER, 'the object', object, OBJECT_3D);
    if (index !== undefined) validate(OWNER, 'the index', index, INDEX);
    this.#tracker.teleport(object, index);
  }

  override dispose(): void {
    this.parts?.blurRenderer.dispose();
    super.dispose();
  }

  /** @internal */
  protected makeParts(context: PassContext): Parts {
    const blur = new EngineBlur(context, this.#stats);
    const sceneRenderer = new SceneRenderer(context);
    return {
      blur,
      sceneRenderer,
      blurRenderer: new BlurRenderer(this.#tracker, sceneRenderer, blur.resolver.subframes),
    };
  }

  /** @internal */
  protected drawFrame(parts: Parts, frame: PassFrame): void {
    if (frame.input || frame.output) return this.#drawFrame(parts, frame);
    renderBy(frame.host.renderer, this.#nothing, this.camera, (output) => this.#drawFrame(parts, { ...frame, output }));
  }

  #drawFrame({ blur, sceneRenderer, blurRenderer }: Parts, frame: PassFrame): void {
    const { host, input, output } = frame;
    const { scene, camera } = this;
    const settings = { ...this.settings, ...ENGINE_SETTINGS };
    const smears = settings.inBetweens === 'auto' ? settings.subframes === 'auto' : settings.inBetweens;
    const tracker = this.#tracker;
    const now = performance.now();
    // Sub-frames have neither the mask's stencil nor a target's further textures.
    const sharpTarget = frame.masked || (output !== null && output.textures.length > 1);
    // Unlike three's RenderPass, that of pmndrs leaves `autoClear` on, as React Three Fiber has it.
    sceneRenderer.aim(frame, scene, camera, this.inPmndrs && host.renderer.autoClear ? null : input && this.clear);
    this.#graph.beginFrame(camera, host.renderer.shadowMap);

    try {
      const motion = tracker.measure({
        root: scene,
        camera,
        projection: camera.projectionMatrix.elements,
        delta: frame.delta,
        pose: settings.pose,
        width: sceneRenderer.viewport.width,
        height: sceneRenderer.viewport.height,
        clipped: host.renderer.clippingPlanes.length > 0,
        pixelsPerDraw: 2 * settings.spacing,
      });
      sceneRenderer.shadowsRest = motion.shadowsRest;
      blur.drawFrame(settings, {
        now,
        delta: tracker.view.delta,
        motion: sharpTarget ? null : motion,
        smears,
        run: (body) => host.run(output, encodingOf(output), body),
        offer: () => blurRenderer.offer(settings, motion, smears),
        drawSharp: () => {
          tracker.pose(0);
          sceneRenderer.whole();
        },
      });
    } finally {
      tracker.restore();
    }
  }
}
