import { type Camera, type Object3D, Scene } from 'three';
import { BOOLEAN, either, FUNCTION, oneOf, validate, wholeBetween } from '../checks.js';
import { ZanzoError } from '../errors.js';
import type { PassContext } from '../gl/pass-context.js';
import type { MotionBlurStats } from '../motion-blur/motion-blur.js';
import { Resolver } from '../motion-blur/resolver.js';
import type { Schema } from '../options.js';
import { FramePlanner, needsBlur } from '../plan/frame-planner.js';
import { type MethodName, METHODS } from '../plan/methods.js';
import type { Plan } from '../plan/plan.js';
import { PLAN_SCHEMA, type PlanSettings } from '../plan/settings.js';
import type { PoseCallback } from '../scene/scene-graph.js';
import type { Motion } from '../scene/scene-motion.js';
import { SceneTracker } from '../scene/scene-tracker.js';
import { exposureFor } from '../time/settings.js';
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

export type MotionBlurPassStats = Pick<MotionBlurStats, 'subframes' | 'shutter' | 'inBetweens' | 'cost' | 'bytes'> & {
  /** `'target'`: the frame is sharp under a `MaskPass` and into several textures, and has one render if it uses stencil. */
  limitedBy: MotionBlurStats['limitedBy'] | 'target';
  /** Pixels that the fastest point moved since the last frame. */
  motion: number;
  stillLayer: boolean;
};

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

/** The options of `MotionBlur` that a three.js game has no use for. */
const FIXED = {
  accumulation: 'batched',
  format: 'auto',
  composite: 'replace',
  samples: 'auto',
  depth: 'auto',
  stencil: 'auto',
  keepDepth: false,
} as const;

interface Parts {
  readonly planner: FramePlanner;
  readonly resolver: Resolver;
  readonly sceneRenderer: SceneRenderer;
  readonly blurRenderer: BlurRenderer;
}

function offersFor({ subframes, stillLayer }: MotionBlurPassSettings, motion: Motion, inPlace: boolean): MethodName[] {
  if (inPlace) return ['smear', 'accumulate'];
  if (subframes === 'auto')
    return (Object.keys(METHODS) as MethodName[]).filter((name) => motion.hasLayers || !METHODS[name].layered);
  // A fixed count is exact, so it takes the still layer only where that changes nothing.
  const worldRests = motion.hasLayers && motion.world + motion.lighting + motion.shadows === 0;
  return stillLayer !== null && worldRests ? ['smearMovers', 'accumulateMovers'] : ['smear', 'accumulate'];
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
    const planner = new FramePlanner(OWNER);
    const sceneRenderer = new SceneRenderer(context);
    const blurRenderer = new BlurRenderer(this.#tracker, sceneRenderer);
    return { planner, resolver: new Resolver(context, planner.record, true), sceneRenderer, blurRenderer };
  }

  /** @internal */
  protected drawFrame(parts: Parts, frame: PassFrame): void {
    if (frame.input || frame.output) return this.#drawFrame(parts, frame);
    renderBy(frame.host.renderer, this.#nothing, this.camera, (output) => this.#drawFrame(parts, { ...frame, output }));
  }

  #drawFrame({ planner, resolver, sceneRenderer, blurRenderer }: Parts, frame: PassFrame): void {
    const { host, input, output } = frame;
    const { renderer } = host;
    const { scene, camera } = this;
    const settings = { ...this.settings, ...FIXED };
    const tracker = this.#tracker;
    const stats = this.#stats;
    const now = performance.now();
    // Sub-frames have neither the mask's stencil nor a target's further textures.
    const sharpTarget = frame.masked || (output !== null && output.textures.length > 1);
    // Unlike three's RenderPass, that of pmndrs leaves `autoClear` on, as React Three Fiber has it.
    sceneRenderer.aim(frame, scene, camera, this.inPmndrs && renderer.autoClear ? null : input && this.clear);
    this.#graph.beginFrame(camera, renderer.shadowMap);

    try {
      const motion = tracker.measure({
        root: scene,
        camera,
        projection: camera.projectionMatrix.elements,
        delta: frame.delta,
        pose: settings.pose,
        width: sceneRenderer.viewport.width,
        height: sceneRenderer.viewport.height,
        clipped: renderer.clippingPlanes.length > 0,
        pixelsPerDraw: 2 * settings.spacing,
      });
      const { delta } = tracker.view;
      sceneRenderer.shadowsRest = motion.shadowsRest;
      stats.motion = sharpTarget ? 0 : motion.pixels;
      stats.limitedBy = sharpTarget ? 'target' : motion.cut ? 'cut' : null;
      const streak = Math.abs((motion.pixels * exposureFor(settings, delta)) / delta) || 0;
      const smears = settings.inBetweens === 'auto' ? settings.subframes === 'auto' : settings.inBetweens;
      const oneWillDo = settings.subframes === 'auto' ? settings.minSubframes === 1 : settings.subframes === 1;
      let plan = null as Plan | null;
      if (!stats.limitedBy && needsBlur(settings, delta, motion.pixels, smears)) {
        try {
          host.run(output, encodingOf(output), () => {
            // One draw can go into the output itself, whose stencil cannot be copied.
            const inPlace =
              smears && oneWillDo && sceneRenderer.sharesStencil && resolver.subframes.outputDepth.isPossible;
            const offers = offersFor(settings, motion, inPlace);
            let blurHost;
            do {
              const abilities = resolver.prepare(settings, offers, smears ? blurRenderer.inBetweens : null);
              const mostDraws = inPlace && METHODS[abilities.methods[0]].smeared ? 1 : abilities.mostDraws;
              plan = planner.plan(settings, { time: 0, delta, cut: false, now, motion, ...abilities, mostDraws });
              blurHost = blurRenderer.hostFor(plan, delta, streak, settings.stillLayer, inPlace);
            } while (!resolver.resolve(plan, settings, blurHost, now, null));
            blurRenderer.finish(plan, resolver.subframes);
            stats.limitedBy = inPlace && plan.limitedBy === 'memory' ? 'target' : plan.limitedBy;
          });
        } catch (error) {
          if (!(error instanceof ZanzoError && error.code === 'allocation-failed')) throw error;
          plan = null;
          stats.limitedBy = 'memory';
        }
      }

      if (!plan) {
        planner.rest(now);
        host.context.resources.endFrame();
        tracker.pose(0);
        sceneRenderer.whole();
      }
      stats.subframes = plan?.samples.length ?? 1;
      stats.shutter = plan ? plan.exposure / delta : 0;
      stats.inBetweens = plan !== null && METHODS[plan.method].smeared;
      stats.stillLayer = plan !== null && METHODS[plan.method].layered;
      stats.cost = resolver.timer.cost;
    } finally {
      tracker.restore();
    }
  }
}
