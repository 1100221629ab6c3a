import { Container, type Renderer, RendererType, type RenderOptions, type WebGLRenderer } from 'pixi.js';
import { ZanzoError } from '../errors.js';
import { checkHooks } from './hooks.js';
import { findHooked, Survey } from './survey.js';

/** A render to the screen that the game has asked for. */
export interface PixiFrame {
  readonly renderer: WebGLRenderer;
  readonly options: RenderOptions;
  readonly survey: Survey;
  /** The renderer's own `render`. It runs no `onRender` hook. */
  readonly render: (options: RenderOptions) => void;
}

const loops = new WeakMap<Renderer, FrameLoop>();
const MUTED = (): void => undefined;

/**
 * Stands in for a renderer's `render`, whoever calls that: the ticker, a plug-in or the game's own loop. An effect may
 * render many times for one such call, and the game's `onRender` hooks still run once, before any of them.
 */
export class FrameLoop {
  /** They run before the frame is drawn. */
  readonly steps = new Set<(frame: PixiFrame) => void>();
  /** What draws a root in the renderer's place. */
  readonly drawers = new Map<Container, (frame: PixiFrame) => void>();
  readonly #renderer: WebGLRenderer;
  readonly #render: WebGLRenderer['render'];
  readonly #survey = new Survey();
  #running = false;

  private constructor(renderer: WebGLRenderer) {
    this.#renderer = renderer;
    this.#render = renderer.render.bind(renderer);
    renderer.render = (first: RenderOptions | Container, old?: { renderTexture: unknown }): void => {
      const options = first instanceof Container ? { container: first } : first;
      if (!old && this.#takes(options)) return this.#runFrame(options);
      this.#survey.forget(options.container);
      this.#render(first as Container, old!);
    };
  }

  static of(owner: string, renderer: Renderer): FrameLoop {
    if (renderer.type !== (RendererType.WEBGL as number)) {
      const remedy = "It needs WebGL: pass { preference: 'webgl' } to app.init.";
      throw new ZanzoError('not-webgl2', `${owner}: the PixiJS renderer is '${renderer.name}'. ${remedy}`);
    }
    if (!loops.has(renderer)) {
      checkHooks(owner);
      loops.set(renderer, new FrameLoop(renderer as WebGLRenderer));
    }
    return loops.get(renderer)!;
  }

  #takes({ container, target }: RenderOptions): boolean {
    const { view, canvas } = this.#renderer;
    const toScreen = !target || target === view.renderTarget || target === canvas;
    return toScreen && !this.#running && container.visible && (this.steps.size > 0 || this.drawers.has(container));
  }

  #runFrame(options: RenderOptions): void {
    const renderer = this.#renderer;
    const survey = this.#survey;
    const root = options.container;
    root.isRenderGroup = true;
    for (const object of findHooked(root)) if (!object.destroyed) object.onRender?.(renderer);
    survey.walk(root);
    const hooked = findHooked(root);
    const hooks = hooked.map(({ onRender }) => onRender);
    this.#running = true;
    try {
      for (const object of hooked) object.onRender = MUTED;
      const frame = { renderer, options, survey, render: this.#render };
      for (const step of this.steps) step(frame);
      const draw = this.drawers.get(root);
      if (draw) draw(frame);
      else this.#render(options);
    } finally {
      this.#running = false;
      hooked.forEach((object, index) => (object.onRender = hooks[index]));
    }
  }
}
