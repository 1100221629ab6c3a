import type { Application, Container, WebGLRenderer } from 'pixi.js';
import { type Check, validate } from '../checks.js';
import { ZanzoError } from '../errors.js';
import { PassContext } from '../gl/pass-context.js';
import { Configurable, type Schema } from '../options.js';
import { PLAN_SCHEMA, type PlanSettings } from '../plan/settings.js';
import { type EngineStats, NO_STATS } from '../plan/stats.js';
import { FlatTracker } from '../scene/flat/flat-tracker.js';
import { CONTAINER } from './checks.js';
import { ENGINE_SETTINGS, EngineBlur } from './engine-blur.js';
import { FrameLoop, type PixiFrame } from './frame-loop.js';
import { viewOf } from './matrices.js';
import { PixiGraph } from './pixi-graph.js';
import { allowsLayers, StageRenderer } from './stage-renderer.js';
import { Stopwatch } from './stopwatch.js';

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- It is how PixiJS lets a plug-in add a property.
  namespace PixiMixins {
    interface Container {
      /** False keeps it and its descendants sharp on the screen. */
      motionBlur?: boolean;
    }
    interface ContainerOptions {
      motionBlur?: boolean;
    }
  }
}

export interface StageBlurSettings extends PlanSettings {
  /** The most pixels between two copies of the fastest point. Default 3. */
  spacing: number;
}

export type StageBlurOptions = Partial<StageBlurSettings>;
export type StageBlurStats = EngineStats;

/** An `Application`, or the same three parts of a game that has none. */
type App = Pick<Application, 'renderer' | 'stage'> & Partial<Pick<Application, 'ticker'>>;

const OWNER = 'addMotionBlur';
const SCHEMA: Schema<StageBlurSettings> = {
  ...PLAN_SCHEMA,
  fields: { ...PLAN_SCHEMA.fields, spacing: [3, PLAN_SCHEMA.fields.spacing[1]] },
};
const APP: Check = {
  allowed: 'a PixiJS Application, after `await app.init()`',
  accepts: (value) => CONTAINER.accepts((value as App | null)?.stage) && Boolean((value as App).renderer),
};

/** Each option is also a property, which can be set between frames. */
export interface StageBlur extends StageBlurSettings {}

/** The motion blur of a PixiJS stage, which `addMotionBlur` returns. */
export class StageBlur extends Configurable<StageBlurSettings> {
  readonly #graph = new PixiGraph();
  readonly #tracker = new FlatTracker<Container>(this.#graph);
  readonly #stopwatch = new Stopwatch(OWNER);
  readonly #stats: StageBlurStats = { ...NO_STATS };
  readonly #context: PassContext;
  readonly #blur: EngineBlur;
  readonly #stageRenderer: StageRenderer;
  readonly #loop: FrameLoop;
  readonly #app: App;
  readonly #stage: Container;

  /** @internal */
  constructor(app: App, options: StageBlurOptions) {
    super(OWNER, SCHEMA, options);
    validate(OWNER, 'app', app, APP);
    const renderer = app.renderer as WebGLRenderer;
    this.#app = app;
    this.#stage = app.stage;
    this.#loop = FrameLoop.of(OWNER, renderer);
    if (renderer.context.multiView) throw new ZanzoError('unsupported', `${OWNER}: multiView is on. It must be off.`);
    if (this.#loop.drawers.has(app.stage))
      throw new ZanzoError('bad-argument', `${OWNER}: this stage has motion blur already. Dispose of that first.`);
    this.#context = new PassContext(OWNER, renderer.gl);
    this.#blur = new EngineBlur(this.#context, this.#stats);
    this.#stageRenderer = new StageRenderer(this.#context, this.#tracker);
    this.#loop.drawers.set(app.stage, (frame) => this.#drawFrame(frame));
  }

  /** What the last frame did. */
  get stats(): Readonly<StageBlurStats> {
    this.#stats.bytes = this.#context.resources.bytes;
    return this.#stats;
  }

  /** Marks a camera cut: the next frame is sharp. */
  reset(): void {
    this.#tracker.reset();
  }

  /** Marks an object and its descendants as not having travelled to where they are in the next frame. */
  teleport(object: Container): void {
    validate(OWNER, 'the object', object, CONTAINER);
    this.#tracker.teleport(object);
  }

  /** Frees what it made, and leaves drawing to PixiJS again. */
  dispose(): void {
    if (!this.#context.resources.disposed) this.#loop.drawers.delete(this.#stage);
    this.#stageRenderer.groups.dispose();
    this.#context.resources.dispose();
  }

  #drawFrame(frame: PixiFrame): void {
    const { renderer, options, survey } = frame;
    const root = options.container;
    const settings = { ...this.settings, ...ENGINE_SETTINGS, depth: survey.usesDepth, stencil: survey.usesStencil };
    const now = performance.now();
    const delta = this.#stopwatch.lap(this.#app.ticker ?? null, now);
    // A fixed count is exact, so it draws everything each time.
    const view = viewOf(renderer, root, delta, settings.subframes === 'auto' && allowsLayers(frame));
    // Where such a render puts the stage is not part of the scene.
    const isPlaced = (options.transform ?? root.localTransform) !== root.localTransform;
    this.#graph.beginFrame(survey);
    this.#stageRenderer.groups.review(root, survey);
    try {
      const motion = this.#tracker.measure(view, settings);
      this.#blur.drawFrame(settings, {
        now,
        delta: this.#tracker.view.delta,
        motion: isPlaced ? null : motion,
        run: (body) => {
          renderer.renderTarget.bind({ target: renderer.view.renderTarget, clear: false });
          this.#context.run({}, body);
        },
        offer: () => this.#stageRenderer.offer(frame, motion.hasLayers),
        drawSharp: () => {
          this.#stageRenderer.restore(root);
          frame.render({ ...options });
        },
      });
    } finally {
      this.#stageRenderer.restore(root);
    }
  }
}

/** Gives a PixiJS game true motion blur, from how its stage has changed since the last frame. */
export function addMotionBlur(app: App, options: StageBlurOptions = {}): StageBlur {
  return new StageBlur(app, options);
}
