import { type Container, Matrix, Point, RenderTexture, type WebGLRenderer } from 'pixi.js';
import { CopyProgram } from '../gl/copy.js';
import { TRANSPARENT } from '../gl/offscreen/offscreen-scene.js';
import { PassContext } from '../gl/pass-context.js';
import { FlatTracker } from '../scene/flat/flat-tracker.js';
import type { FadeSettings } from '../stages/fade/settings.js';
import { Trails } from '../stages/fade/trails.js';
import type { PixiFrame } from './frame-loop.js';
import { viewOf, worldOf } from './matrices.js';
import { PixiGraph } from './pixi-graph.js';
import { TrailQuad } from './trail-quad.js';

export interface TrailSettings extends Pick<FadeSettings, 'halfLife'> {
  /** The most draws of the children that join one frame to the next, 1 to 256. 1 leaves a row of stamps. Default 32. */
  maxSubframes: number;
}

const WHOLE_FRAME = { shutter: 1, exposure: null, phase: 'end' } as const;
/** Pixels between two draws of a moving child. */
const SPACING = 3;

const world = new Matrix();
const middle = new Point();

/** Keeps the history of what a container's children have shown on the screen. */
export class ContainerTrail {
  readonly quad: TrailQuad;
  readonly #container: Container;
  readonly #graph = new PixiGraph();
  readonly #tracker = new FlatTracker<Container>(this.#graph);
  readonly #context: PassContext;
  readonly #trails: Trails;
  readonly #copy: CopyProgram;
  /** The children now, the children on their way here, and all of that in earlier frames too. */
  readonly #live = RenderTexture.create({ dynamic: true });
  readonly #swept = RenderTexture.create({ dynamic: true });
  readonly #history = RenderTexture.create({ dynamic: true });
  #lastWorld: Matrix | null = null;

  constructor(owner: string, container: Container, renderer: WebGLRenderer) {
    this.#container = container;
    this.#context = new PassContext(owner, renderer.gl);
    this.#trails = new Trails(this.#context);
    this.#copy = new CopyProgram(this.#context);
    this.quad = new TrailQuad(this.#history, this.#live);
  }

  /** Whether there is a picture to show. */
  get isCurrent(): boolean {
    return this.#lastWorld !== null;
  }

  reset(): void {
    this.#trails.history.forget();
    this.#tracker.reset();
    this.#lastWorld = null;
  }

  step(frame: PixiFrame, settings: TrailSettings, delta: number): void {
    const { renderer } = frame;
    const { screen, resolution } = renderer;
    for (const texture of [this.#live, this.#swept, this.#history])
      texture.source.resize(screen.width, screen.height, resolution);
    worldOf(world, this.#container);
    const picture = this.#withoutEffects(() => this.#capture(frame, settings, delta));

    // The trail goes where the container's point at the middle of the screen has gone.
    middle.set(screen.width / 2, screen.height / 2);
    world.apply((this.#lastWorld ?? world).applyInverse(middle, middle), middle);
    const shift = [middle.x - screen.width / 2, middle.y - screen.height / 2].map((part) => part * resolution || 0);
    const { texture } = renderer.texture.getGlSource(picture.source);
    renderer.renderTarget.bind({ target: this.#history, clear: false });
    this.#context.run({}, () => this.#remember(texture, settings.halfLife, delta, shift));
    this.quad.toLocal.set(screen.width, 0, 0, screen.height, 0, 0).prepend(world.clone().invert());
    this.#lastWorld = world.clone();
  }

  destroy(): void {
    this.#context.resources.dispose();
    this.quad.destroy();
    for (const texture of [this.#live, this.#swept, this.#history]) texture.destroy(true);
  }

  /** Fades the history, keeps the stronger of that and the picture in each pixel, and shows it in the output. */
  #remember(picture: WebGLTexture, halfLife: number, delta: number, shift: number[]): void {
    const { gl, output } = this.#context;
    const trails = this.#trails;
    trails.begin({ halfLife, fade: 'exponential', tint: null, mix: 'blend' }, delta, shift);
    const next = trails.history.next.ensure(trails.format, output);
    output.bind(next.framebuffer);
    trails.fade.towardColor(TRANSPARENT);
    trails.fade.draw();
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.MAX);
    this.#copy.draw(picture, null);
    gl.disable(gl.BLEND);
    trails.present.draw(next.texture);
  }

  /** Returns the picture that joins the history. */
  #capture(
    { renderer, render, survey }: PixiFrame,
    { halfLife, maxSubframes }: TrailSettings,
    delta: number,
  ): RenderTexture {
    const { gl } = renderer;
    const container = this.#container;
    const tracker = this.#tracker;
    render({ container, transform: world, target: this.#live, clear: true });
    this.#graph.beginFrame(survey);
    try {
      const { pixels } = tracker.measure(viewOf(renderer, container, delta), WHOLE_FRAME);
      const count = Math.min(Math.ceil(pixels / SPACING), maxSubframes);
      if (count <= 1 || halfLife === 0) return this.#live;
      // Draws that were laid over each other would make a soft sprite hard, and each frame's stretch a band.
      gl.blendEquation(gl.MAX);
      for (let index = 0; index < count; index++) {
        const age = (tracker.view.delta * index) / count;
        tracker.pose(-age);
        container.alpha = 2 ** (-age / halfLife);
        render({ container, transform: world, target: this.#swept, clear: index === 0 });
      }
      return this.#swept;
    } finally {
      gl.blendEquation(gl.FUNC_ADD);
      tracker.restore();
    }
  }

  /** The container's own colour, mask and filters apply when the trail is shown, and must not apply twice. */
  #withoutEffects<Result>(draw: () => Result): Result {
    const container = this.#container;
    const { alpha, tint, mask, filters } = container;
    Object.assign(container, { alpha: 1, tint: 0xffffff, mask: null, filters: null });
    try {
      return draw();
    } finally {
      Object.assign(container, { alpha, tint, mask, filters });
    }
  }
}
