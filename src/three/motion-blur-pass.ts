import {
  type Camera,
  type Object3D,
  Scene,
  type Texture,
  UVMapping,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { validate, wholeBetween } from '../checks.js';
import { ZanzoError } from '../errors.js';
import { FramePlanner, needsBlur } from '../plan/frame-planner.js';
import { MemoryLimit } from '../plan/memory-limit.js';
import { type MethodName, METHODS } from '../plan/methods.js';
import type { Plan, Work } from '../plan/plan.js';
import type { PlanSettings } from '../plan/settings.js';
import { type EngineStats, NO_STATS, reportPlan } from '../plan/stats.js';
import { findOverlay } from '../scene/overlay.js';
import { SceneTracker } from '../scene/scene-tracker.js';
import { exposureFor } from '../time/settings.js';
import { FrameTimer } from '../timers/frame-timer.js';
import { BlurRenderer } from './blur-renderer.js';
import {
  BLUR_SCHEMA,
  forOneRender,
  forSubframes,
  type MotionBlurPassSettings,
  wantsSubframes,
} from './blur-settings.js';
import type { PassFrame } from './composer-pass.js';
import { renderBy } from './hooks.js';
import type { Host } from './host.js';
import { isDrawable, OBJECT_3D } from './objects.js';
import { Output } from './output.js';
import { ScenePass } from './scene-pass.js';
import { depthKindOf } from './smear.js';
import { bytesOf } from './target.js';
import { ThreeGraph } from './three-graph.js';

export type MotionBlurPassOptions = Partial<MotionBlurPassSettings>;

export interface MotionBlurPassStats extends EngineStats {
  /** `'target'`: the frame is sharp under a `MaskPass`, into several textures and during a WebXR session. */
  limitedBy: EngineStats['limitedBy'];
}

const OWNER = 'MotionBlurPass';
const INDEX = wholeBetween(0, 2 ** 31);
const NO_OVERLAY = new Set<Object3D>();

interface Parts {
  readonly blurRenderer: BlurRenderer;
  readonly planner: FramePlanner;
  readonly timer: FrameTimer<Work>;
  readonly memory: MemoryLimit;
}

/** Each option is also a property, which can be set between frames. */
export interface MotionBlurPass extends MotionBlurPassSettings {}

/** In place of `RenderPass` or, by `draw`, of `renderer.render`: renders the scene with motion blur, from how it has changed since the last frame. */
export class MotionBlurPass extends ScenePass<MotionBlurPassSettings, Parts> {
  override clear = true;
  /** pmndrs's composer then hands this pass's depth to the effects that need it. */
  readonly needsDepthBlit = true;
  readonly #graph = new ThreeGraph();
  readonly #tracker = new SceneTracker<Object3D>(this.#graph);
  readonly #nothing = new Scene();
  readonly #stats: MotionBlurPassStats = { ...NO_STATS };

  constructor(scene: Scene, camera: Camera, options: MotionBlurPassOptions = {}) {
    super(OWNER, BLUR_SCHEMA, scene, camera, options);
    Object.defineProperty(this.#stats, 'motion', { get: () => this.#tracker.motion.pixels });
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

  /**
   * For a loading screen: compiles the programs of the pass and of the scene, hidden objects included, without blocking
   * where the browser can. Add the pass to its composer first, if it has one.
   */
  async compileAsync(renderer: WebGLRenderer): Promise<void> {
    const { host, parts } = this.prepareFor(renderer);
    const gamesOutput = Output.current(host);
    const buffer = this.inComposer ? new WebGLRenderTarget(1, 1) : null;
    try {
      parts.blurRenderer.sceneRenderer.beginFrame(this.scene, this.camera);
      this.#prepare(host, parts.blurRenderer, buffer ? new Output(host, buffer) : gamesOutput);
      if (this.#canSmear(host))
        this.scene.traverse(
          (object) => isDrawable(object) && parts.blurRenderer.velocities.materials.compileFor(object),
        );
      return Promise.all([renderer.compileAsync(this.scene, this.camera), host.whenCompiled()]).then(() => {});
    } finally {
      gamesOutput.bind();
      buffer?.dispose();
    }
  }

  /** @internal */
  protected makeParts(host: Host): Parts {
    const { gl, renderer } = host;
    const planner = new FramePlanner(OWNER);
    const timer = new FrameTimer(
      {
        gl,
        capabilities: {
          extension: (name) => (renderer.extensions.has(name) ? (renderer.extensions.get(name) as never) : null),
        },
        get programsMade() {
          return renderer.info.programs!.length;
        },
        own: (resource) => host.own(resource),
      },
      planner.record,
    );
    return { blurRenderer: new BlurRenderer(host, this.#tracker), planner, timer, memory: new MemoryLimit() };
  }

  /** @internal */
  protected drawFrame(parts: Parts, frame: PassFrame): void {
    const { host, input, output } = frame;
    if (input || output.target) return this.#drawFrame(parts, frame);
    renderBy(host.renderer, this.#nothing, this.camera, (target) => {
      this.#drawFrame(parts, target ? { ...frame, output: new Output(host, target) } : frame);
      host.renderer.setRenderTarget(target);
    });
  }

  #drawFrame(parts: Parts, frame: PassFrame): void {
    const { host, input, output } = frame;
    const { renderer } = host;
    const { scene, camera, settings } = this;
    const { sceneRenderer } = parts.blurRenderer;
    const tracker = this.#tracker;
    const stats = this.#stats;
    const startedAt = performance.now();
    // Unlike three's RenderPass, that of pmndrs leaves `autoClear` on, as React Three Fiber has it.
    sceneRenderer.beginFrame(scene, camera, this.inPmndrs && renderer.autoClear ? null : input && this.clear);
    this.#graph.beginFrame(camera, renderer.shadowMap);

    try {
      tracker.update({
        root: scene,
        camera,
        projection: camera.projectionMatrix.elements,
        delta: frame.delta,
        pose: this.enabled ? settings.pose : null,
        width: output.viewport.z,
        height: output.viewport.w,
        clipped: renderer.clippingPlanes.length > 0,
        pixelsPerDraw: 2 * settings.spacing,
      });
      this.#prepare(host, parts.blurRenderer, output);

      // The pass's buffers have neither the mask's stencil nor a target's further textures, and a headset has its own cameras.
      const takesBlur = !frame.masked && (output.target?.textures.length ?? 1) === 1 && !renderer.xr.isPresenting;
      stats.limitedBy = !takesBlur ? 'target' : tracker.cut ? 'cut' : null;
      const blurs = this.enabled && takesBlur && tracker.moves && !output.isEmpty;
      const plan = blurs ? this.#blur(parts, frame, startedAt) : null;
      if (!plan) {
        parts.planner.rest(startedAt);
        tracker.pose(0);
        output.bind();
        sceneRenderer.whole();
      }
      reportPlan(stats, plan, tracker.view.delta);
      stats.cost = parts.timer.cost;
    } finally {
      tracker.restore();
    }
  }

  /** Several views in one render cannot be turned back into positions. */
  #canSmear(host: Host): boolean {
    const { inBetweens, subframes } = this.settings;
    const wanted = inBetweens === 'auto' ? subframes === 'auto' : inBetweens;
    return wanted && host.rendersHalfFloat && !('isArrayCamera' in this.camera);
  }

  /** Starts compiling all that a frame with motion would need, so that the first motion does not freeze the game. */
  #prepare(host: Host, { sceneRenderer, velocities, smear, buffers, average }: BlurRenderer, output: Output): void {
    const { scene, camera, settings } = this;
    const { keeps } = sceneRenderer;
    const smears = this.#canSmear(host);
    const averages = wantsSubframes(settings, smears) && settings.subframes !== 1;
    if (averages) for (const part of [buffers, average]) part.compile(output);
    if (!smears) return;
    const depth = depthKindOf(host.renderer, camera, output.hasDepth);
    const fixedBackground = keeps.color || (scene.background as Texture | null)?.mapping === UVMapping;
    velocities.beginFrame(output, camera, depth, keeps.depth);
    smear.beginFrame(output, depth, settings.spacing, fixedBackground, averages);
  }

  /** Returns null if the frame needs no blur, or the GPU has no memory for any. */
  #blur({ blurRenderer, planner, timer, memory }: Parts, { host, output }: PassFrame, startedAt: number): Plan | null {
    const tracker = this.#tracker;
    const { delta } = tracker.view;
    const pixels = output.viewport.z * output.viewport.w;
    const image = { bytes: bytesOf(output.color), samples: 0 };
    timer.collect();
    for (;;) {
      const smears = this.#canSmear(host) && memory.allowsSmear;
      const settings = this.#settingsFor(blurRenderer, smears);
      const adapts = settings?.subframes === 'auto';
      const { methods, mostDraws } = memory.fit(
        this.#methodsFor(smears, adapts),
        adapts ? output.width * output.height : 0,
        image,
      );
      if (memory.isLow) this.#stats.limitedBy = 'memory';
      if (!settings || (!smears && mostDraws === 1)) return null;

      const overlay = findOverlay(tracker);
      const motion = adapts ? { ...tracker.motion } : undefined;
      if (motion && overlay.veilsMovers)
        motion.moversWithoutVectors = Math.max(motion.movers, motion.moversWithoutVectors);
      const plan = planner.plan(settings, {
        time: 0,
        delta,
        cut: false,
        now: startedAt,
        motion,
        methods,
        mostDraws,
        pixels,
      });
      const frame = {
        output,
        overlay: METHODS[plan.method].smeared ? overlay.objects : NO_OVERLAY,
        stillLayer: this.stillLayer,
        elapsed: () => timer.elapsed,
      };
      try {
        timer.measure(plan.budget === Infinity ? null : settings.timerQueries ? 'query' : 'fence', startedAt, () => {
          blurRenderer.draw(plan, frame);
          return { method: plan.method, draws: plan.samples.length, pixels };
        });
        this.#stats.limitedBy ??= plan.limitedBy;
        return plan;
      } catch (error) {
        if (!(error instanceof ZanzoError && error.code === 'allocation-failed')) throw error;
        host.releaseImages(0);
        this.#stats.limitedBy = 'memory';
        if (!memory.lower(plan)) return null;
      }
    }
  }

  /** Null for a frame that has nothing to blur. Motion that is too slight for sub-frames still gets one smear. */
  #settingsFor({ velocities }: BlurRenderer, smears: boolean): PlanSettings | null {
    const { settings } = this;
    const tracker = this.#tracker;
    const { delta } = tracker.view;
    const posed = forSubframes(settings);
    if (wantsSubframes(settings, smears) && needsBlur(posed, delta, tracker.motion.pixels, smears)) return posed;
    const shows = smears && exposureFor(posed, delta) !== 0 && (tracker.viewMoves || velocities.showsMovers());
    return shows ? forOneRender(settings) : null;
  }

  /** The first is the cheapest, and the one that a fixed count takes. */
  #methodsFor(smears: boolean, adapts: boolean): MethodName[] {
    const whole: MethodName[] = smears ? ['smear', 'accumulate'] : ['accumulate'];
    const layered: MethodName[] = smears ? ['smearMovers', 'accumulateMovers'] : ['accumulateMovers'];
    if (adapts) return this.#tracker.motion.hasLayers ? [...whole, ...layered] : whole;
    if (this.stillLayer === null || this.subframes === 'auto') return whole;
    // A fixed count is exact, so it takes the still layer only where that changes nothing.
    const { hasLayers, lighting, shadows } = this.#tracker.motion;
    return hasLayers && lighting + shadows === 0 ? layered : whole;
  }
}
