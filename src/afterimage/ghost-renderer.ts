import ghost from '../../glsl/ghost.frag?raw';
import { ColorProgram } from '../gl/color-program.js';
import { copyOutput } from '../gl/copy.js';
import { OffscreenScene, type SceneView } from '../gl/offscreen/offscreen-scene.js';
import type { BufferSettings } from '../gl/offscreen/settings.js';
import { type Bounds, narrowTo } from '../gl/output/bounds.js';
import type { PassContext } from '../gl/pass-context.js';
import type { Floats, Texture } from '../gl/program.js';
import { RenderTarget } from '../gl/render-target.js';
import { blendOver, testDepth } from '../gl/state/draw-state.js';
import type { Frame } from '../time/frame-clock.js';
import { type GhostSettings, ghostsAfter, lookOfGhost } from './ghost-settings.js';

/** What the draw function gets. It is one object, reused. */
export interface Ghost extends SceneView {
  /** Draw the object, and nothing else, as it was at this time. */
  readonly time: number;
  /** 1 for the newest copy. 0 is the live object, which is drawn unseen to find where it hides its ghosts. */
  readonly index: number;
}

export interface GhostsFrame extends Frame {
  /** The window pixels that the object and all its ghosts stay inside. The pass then works on those alone. */
  bounds?: Bounds;
}

interface Uniforms {
  ghost: Texture;
  ghostDepth: Texture;
  live: Texture;
  tint: Floats;
  opacity: number;
  farDepth: number;
}

/** Has a draw function render an object at earlier times, and lays each copy over the output. */
export class GhostRenderer {
  readonly #context: PassContext;
  readonly #scene: OffscreenScene;
  readonly #live: RenderTarget;
  readonly #past: RenderTarget;
  readonly #behind: RenderTarget;
  readonly #program: ColorProgram<Uniforms & { behind: Texture }, { DEPTH: boolean; BLENDED: boolean }>;
  readonly #ghost = { time: 0, index: 0 };
  /** No ghost is older than this. NaN stands for the next frame's time. */
  #since = -Infinity;

  constructor(context: PassContext) {
    this.#context = context;
    this.#scene = new OffscreenScene(context);
    this.#live = new RenderTarget(context.resources);
    this.#past = new RenderTarget(context.resources);
    this.#behind = new RenderTarget(context.resources);
    this.#program = new ColorProgram(context, ghost);
  }

  reset(): void {
    this.#since = NaN;
  }

  /** Returns how many copies it drew. */
  draw(settings: GhostSettings & BufferSettings, { time, bounds }: GhostsFrame, draw: (ghost: Ghost) => void): number {
    const { gl, output, state } = this.#context;
    const { spacing } = settings;
    const scene = this.#scene;
    // Also when the game's clock starts over.
    if (!(this.#since <= time)) this.#since = time;
    const inView = !bounds || narrowTo(output, bounds);
    const shown = inView ? ghostsAfter(settings, time - this.#since) : 0;
    if (shown === 0) return 0;

    scene.prepare(settings, true);
    const farDepth = state.depthIsReversed ? 0 : 1;
    const drawCopy = (target: RenderTarget, index: number): Texture => {
      scene.open(target);
      this.#context.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT, output.region);
      this.#ghost.time = time - index * spacing;
      this.#ghost.index = index;
      scene.draw(draw, this.#ghost);
      return scene.close();
    };

    const live = drawCopy(this.#live, 0);
    scene.discard();
    for (let index = shown; index > 0; index--) {
      const ghost = drawCopy(this.#past, index);
      const ghostDepth = scene.readDepth();
      scene.discard();
      this.#layOver({ ghost, ghostDepth, live, farDepth, ...lookOfGhost(settings, index) });
    }
    return shown;
  }

  #layOver(uniforms: Uniforms): void {
    const { gl, output, state } = this.#context;
    const blended = output.info.format !== 'rgba32f' || state.capabilities.extension('EXT_float_blend') !== null;
    const behind = blended ? null : copyOutput(this.#context, this.#behind);
    output.bind(output.framebuffer);
    testDepth(gl, state.depthIsReversed ? gl.GEQUAL : gl.LEQUAL);
    if (blended) blendOver(gl);
    gl.depthMask(false);
    this.#program.draw({ ...uniforms, behind }, { DEPTH: this.#scene.info.depth, BLENDED: blended });
    gl.depthMask(true);
    gl.disable(gl.BLEND);
  }
}
