import { Attachment } from '../gl/attachment.js';
import { BOTH_BUFFERS, FIRST_BUFFER } from '../gl/offscreen/draw-buffers.js';
import { OffscreenScene } from '../gl/offscreen/offscreen-scene.js';
import { SceneCopy } from '../gl/offscreen/scene-copy.js';
import type { Bounds } from '../gl/output/bounds.js';
import type { PassContext } from '../gl/pass-context.js';
import { RenderTarget } from '../gl/render-target.js';
import { endEarly, type Plan, type Sample } from '../plan/plan.js';
import type { SubframeImage } from '../stages/blur-stage.js';
import type { FlatWorld } from '../stages/flat-world.js';
import { jitterPattern } from '../time/jitter.js';
import type { DrawSubframe } from './subframe.js';
import { VectorOutput } from './vector-output.js';

/** How a game or an engine draws the samples of a plan. */
export interface BlurHost {
  /** The whole scene or, under a layered method, the movers. */
  readonly draw: DrawSubframe;
  readonly drawWorld?: DrawSubframe;
  /** Under a layered method: the window pixels that the movers stay inside. */
  readonly bounds?: Bounds;
  /** Under a layered method in 2D, in place of `bounds`: it keeps the world, and starts each sub-frame. */
  readonly flatWorld?: FlatWorld;
  /** Whether it draws over the colour that the output has, without a clear. */
  readonly keepsColor?: boolean;
}

/** Has a host render the samples of a plan, and gives each as textures. */
export class SubframeRenderer {
  readonly scene: OffscreenScene;
  readonly #context: PassContext;
  /** Those without a second image for motion vectors, and those with. */
  readonly #targets: [RenderTarget[], RenderTarget[]] = [[], []];
  readonly #motionVectors: Attachment;
  readonly #outerPicture: SceneCopy;
  readonly #world: SceneCopy;
  readonly #image: SubframeImage = {
    color: null,
    depth: null,
    motionVectors: null,
    background: null,
    outerPicture: null,
  };
  readonly #sub = {
    time: 0,
    before: 0,
    after: 0,
    index: 0,
    count: 1,
    weight: 1,
    jitter: [0, 0] as [number, number],
    width: 0,
    height: 0,
    withMotion: <Result>(draw: () => Result): Result => this.#withMotion(draw),
    stop: (): void => void (this.#stopped = true),
  };
  #plan!: Plan;
  #host!: BlurHost;
  /** What each sub-frame starts from, if not from nothing. */
  #start: SceneCopy | null = null;
  #imagesHeld = 1;
  #drawn = 0;
  #keepsDepth = false;
  #keyDrawn = false;
  #stopped = false;
  /** Whether `withMotion` would have a place for motion vectors. */
  #takesVectors = false;

  constructor(context: PassContext) {
    this.#context = context;
    this.scene = new OffscreenScene(context);
    this.#motionVectors = new Attachment(context.resources);
    this.#outerPicture = new SceneCopy(context);
    this.#world = new SceneCopy(context);
  }

  /** After the scene is prepared. The stage holds on to `imagesHeld` colour textures. */
  begin(plan: Plan, settings: { keepDepth: boolean; composite: string }, host: BlurHost, imagesHeld: number): void {
    const { output } = this.#context;
    const { scene } = this;
    this.#plan = plan;
    this.#host = host;
    this.#imagesHeld = imagesHeld;
    this.#keepsDepth = settings.keepDepth;
    this.#keyDrawn = this.#stopped = false;
    this.#drawn = 0;
    this.#sub.width = output.viewport.width;
    this.#sub.height = output.viewport.height;
    // Replacing another pass's picture would wipe its trails, so each sub-frame starts from a copy of it.
    scene.info.holdsPicture = output.info.holdsPicture && settings.composite !== 'over';
    if (scene.info.holdsPicture) scene.info.onClear = output.info.onClear;
    this.#start = scene.info.holdsPicture ? this.#outerPicture.capture(output) : null;
    this.#image.outerPicture = this.#start && this.#start.target.texture;
    this.#image.background = null;
    if (host.keepsColor) this.#start ??= this.#outerPicture.captureOutput();
  }

  /** Draws the world alone. `keepWorld` must follow. */
  drawWorld(withVectors: boolean): SubframeImage {
    return this.#render(this.#host.drawWorld!, this.#plan.whole, 1, withVectors, true);
  }

  /** Has the sub-frames start from the output's region of the world. Returns where its colour is kept. */
  keepWorld(): RenderTarget {
    const { target } = (this.#start = this.#world.capture(this.scene));
    this.scene.discard();
    this.scene.info.holdsPicture = true;
    this.#image.background = target.texture;
    return target;
  }

  draw(sample: Sample, withVectors: boolean): SubframeImage {
    const image = this.#render(this.#host.draw, sample, this.#plan.count, withVectors, false);
    this.#keyDrawn ||= sample.key;
    return image;
  }

  #render(draw: DrawSubframe, sample: Sample, count: number, withVectors: boolean, isWorld: boolean): SubframeImage {
    const { scene } = this;
    const { flatWorld } = this.#host;
    const image = this.#image;
    const sub = this.#sub;
    sub.count = count;
    sub.index = sample.index;
    sub.time = sample.time;
    sub.before = sample.before;
    sub.after = sample.after;
    sub.weight = sample.weight;
    sub.jitter[0] = jitterPattern(count)[2 * sample.index];
    sub.jitter[1] = jitterPattern(count)[2 * sample.index + 1];
    if (flatWorld && isWorld) scene.openBlank(flatWorld.target);
    else this.#open(withVectors);
    scene.draw(draw, sub);
    if (!isWorld) this.#drawn++;
    if (!isWorld && this.#stopped) endEarly(this.#plan, this.#drawn, 'stop');
    // The depth of the key sub-frame is the frame's.
    const isKey = isWorld || (!this.#keyDrawn && (sample.key || sample.last));
    image.color = scene.close(isKey && this.#keepsDepth);
    image.depth = withVectors ? scene.readDepth() : null;
    image.motionVectors = this.#motionVectors.handle;
    if (!isWorld) scene.discard();
    return image;
  }

  #open(takesVectors: boolean): void {
    const { resources } = this.#context;
    const { scene } = this;
    const targets = this.#targets[Number((this.#takesVectors = takesVectors))];
    const target = (targets[this.#drawn % this.#imagesHeld] ??= new RenderTarget(
      resources,
      undefined,
      this.#motionVectors,
    ));
    scene.open(target, takesVectors ? 'rgba16f' : null);
    if (takesVectors) {
      scene.useDrawBuffers(BOTH_BUFFERS);
      scene.clearColor(1);
      // A shader that left an enabled buffer unwritten would not draw at all.
      scene.useDrawBuffers(FIRST_BUFFER);
    }
    if (this.#start) return this.#start.pasteInto(scene);
    if (this.#host.flatWorld) this.#host.flatWorld.paste(this.#sub.time);
    else scene.clearColor();
    scene.clearDepthAndStencil();
  }

  #withMotion<Result>(draw: () => Result): Result {
    const { state } = this.#context;
    // The same code may draw a shadow map, or into a nested pass, which have no place for motion.
    if (!this.#takesVectors || state.drawFramebuffer !== this.scene.framebuffer) return draw();
    this.#takesVectors = false;
    try {
      return state.translation(VectorOutput).around(this.scene, draw);
    } finally {
      this.#takesVectors = true;
    }
  }
}
