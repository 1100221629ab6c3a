import { copyOutput } from '../gl/copy.js';
import { BOTH_BUFFERS, FIRST_BUFFER } from '../gl/offscreen/draw-buffers.js';
import { type DrawScene, OffscreenScene } from '../gl/offscreen/offscreen-scene.js';
import { SceneCopy } from '../gl/offscreen/scene-copy.js';
import type { Bounds } from '../gl/output/bounds.js';
import { DepthCopy } from '../gl/output/depth-copy.js';
import type { PassContext } from '../gl/pass-context.js';
import type { Texture } from '../gl/program.js';
import { RenderTarget } from '../gl/render-target.js';
import { endEarly, type Plan, type Sample } from '../plan/plan.js';
import type { SubframeImage } from '../stages/blur-stage.js';
import type { FlatWorld } from '../stages/flat-world.js';
import { jitterPattern } from '../time/jitter.js';
import type { DrawSubframe, Subframe } from './subframe.js';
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
  /** Draws the motion vectors of what was just drawn, where they have its `depth`. Without it, `withMotion` gives them. */
  readonly drawVectors?: (sub: Subframe, depth: Texture) => void;
  /** Whether it draws over the colour, and into the depth, that the output has, without a clear. */
  readonly keeps?: { readonly color: boolean; readonly depth: boolean };
  /** Whether its one draw goes into the output itself, as stencil cannot be copied from there or back. */
  readonly inPlace?: boolean;
}

/** Has a host render the samples of a plan, and gives each as textures. */
export class SubframeRenderer {
  readonly scene: OffscreenScene;
  readonly outputDepth: DepthCopy;
  readonly #context: PassContext;
  readonly #earlierDepth: DepthCopy;
  /** Those without a second image for motion vectors, and those with. */
  readonly #targets: [RenderTarget[], RenderTarget[]] = [[], []];
  readonly #motionVectors: RenderTarget;
  readonly #outerPicture: SceneCopy;
  readonly #world: SceneCopy;
  readonly #image: SubframeImage = {
    color: null,
    depth: null,
    motionVectors: null,
    earlierDepth: null,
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
  readonly #leavesDepth: boolean;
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

  /** `leavesDepth` gives the output the frame's depth too. */
  constructor(context: PassContext, leavesDepth: boolean) {
    this.#leavesDepth = leavesDepth;
    this.#context = context;
    this.scene = new OffscreenScene(context);
    this.#motionVectors = new RenderTarget(context.resources);
    this.#outerPicture = new SceneCopy(context);
    this.outputDepth = new DepthCopy(context);
    this.#earlierDepth = new DepthCopy(context);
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
    const depth = (this.#image.earlierDepth = host.keeps?.depth ? this.#earlierDepth.take() : null);
    if ((host.keeps?.color || depth) && !host.inPlace) this.#start ??= this.#outerPicture.captureOutput(depth);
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

  /** After the frame: runs a draw function into the output or, for its side effects, into nothing that is shown. */
  drawMore(draw: DrawScene, shown: boolean): void {
    if (!shown) this.#open(false);
    this.scene.draw(draw, {}, shown ? this.#context.output.framebuffer : this.scene.framebuffer);
  }

  /** Ends the frame if one more sub-frame like those that took the CPU `elapsed` milliseconds would overrun the budget. */
  keepDeadline(elapsed: number, fewest: number): void {
    const drawn = this.#drawn;
    if (drawn >= fewest && (elapsed * (drawn + 1)) / drawn > this.#plan.budget) endEarly(this.#plan, drawn, 'deadline');
  }

  #render(draw: DrawSubframe, sample: Sample, count: number, withVectors: boolean, isWorld: boolean): SubframeImage {
    const { gl, output } = this.#context;
    const { scene } = this;
    const { drawVectors, inPlace, flatWorld } = this.#host;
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
    else if (!inPlace) this.#open(withVectors && !drawVectors);
    scene.draw(draw, sub, inPlace ? output.framebuffer : scene.framebuffer);
    if (!isWorld) this.#drawn++;
    if (!isWorld && this.#stopped) endEarly(this.#plan, this.#drawn, 'stop');
    if (inPlace) {
      image.color = copyOutput(this.#context, this.#outerPicture.target);
      image.depth = this.outputDepth.take();
    } else {
      this.#close(isWorld || (!this.#keyDrawn && (sample.key || sample.last)), sample.last, withVectors);
      if (!isWorld) scene.discard();
    }

    if (withVectors && drawVectors) {
      const { framebuffer } = this.#motionVectors.ensure('rgba16f', output);
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      scene.clearColor();
      if (image.depth) scene.draw((view) => drawVectors(view, image.depth), sub, framebuffer);
    }
    image.motionVectors = this.#motionVectors.texture;
    return image;
  }

  #open(takesVectors: boolean): void {
    const { resources } = this.#context;
    const { scene } = this;
    const targets = this.#targets[Number((this.#takesVectors = takesVectors))];
    const target = (targets[this.#drawn % this.#imagesHeld] ??= new RenderTarget(
      resources,
      undefined,
      this.#motionVectors.image,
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

  /** The depth of the `key` sub-frame is the frame's. */
  #close(key: boolean, last: boolean, readsDepth: boolean): void {
    const { scene } = this;
    const image = this.#image;
    const leavesDepth = key && this.#leavesDepth;
    // The last draw's depth needs no copy to last until the picture is written.
    const copiesDepth = (key && this.#keepsDepth) || (leavesDepth && !last);
    image.color = scene.close(copiesDepth);
    image.depth = readsDepth || (leavesDepth && !copiesDepth) ? scene.readDepth() : null;
    if (leavesDepth) this.#context.output.depth = copiesDepth ? scene.depthTexture : image.depth;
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
