import {
  type ColorSource,
  type Container,
  type ContainerOptions,
  type DestroyOptions,
  RenderContainer,
  type Renderer,
  type Ticker,
  type WebGLRenderer,
} from 'pixi.js';
import { wholeBetween } from '../checks.js';
import type { Schema } from '../options.js';
import { FADE_SCHEMA } from '../stages/fade/settings.js';
import { COLOR, TICKER } from './checks.js';
import { EffectOptions } from './container-options.js';
import { ContainerTrail, type TrailSettings } from './container-trail.js';
import { FrameLoop, type PixiFrame } from './frame-loop.js';
import { Stopwatch } from './stopwatch.js';

export interface AfterimageContainerSettings extends TrailSettings {
  /** The colour of the trail, whatever the children's. Default null. */
  trailTint: ColorSource | null;
  /** Gives the time, so that its `speed` slows the fade. Default null, the page's clock. */
  ticker: Ticker | null;
}

export type AfterimageContainerOptions = Partial<AfterimageContainerSettings> & ContainerOptions;

const OWNER = 'AfterimageContainer';
const SCHEMA: Schema<AfterimageContainerSettings> = {
  fields: {
    halfLife: FADE_SCHEMA.fields.halfLife,
    maxSubframes: [32, wholeBetween(1, 256)],
    trailTint: [null, COLOR],
    ticker: [null, TICKER],
  },
};

/** Each option is also a property, which can be set between frames. */
export interface AfterimageContainer extends AfterimageContainerSettings {}

/** A container whose children leave fading trails, which it draws just under them. */
export class AfterimageContainer extends RenderContainer {
  /** @internal Tells motion blur that its draw function needs neither depth nor stencil. */
  readonly drawsFlat = true;
  readonly #stopwatch = new Stopwatch(OWNER);
  #loop: FrameLoop | null = null;
  #trail: ContainerTrail | null = null;
  #root: Container | null = null;
  #stepping = false;

  constructor(options: AfterimageContainerOptions = {}) {
    const checked = new EffectOptions(OWNER, SCHEMA, options);
    const { children = [], ...ofContainer } = checked.ofContainer;
    // As a render group, its children can be rendered alone without disturbing the rest of the scene.
    super({ label: OWNER, ...ofContainer, isRenderGroup: true });
    checked.lendTo(this);
    this.allowChildren = true;
    for (const child of children) this.addChild(child);
    // A filter around it would otherwise cut the trail off at the children's bounds.
    this.addBounds = (bounds) => this.#trail?.isCurrent && bounds.addFrame(0, 0, 1, 1, this.#trail.quad.toLocal);
  }

  /** Clears the trails, as for a new level. */
  reset(): void {
    this.#trail?.reset();
  }

  /** @internal PixiJS calls it, and only so does the container learn of its renderer. */
  override render(renderer: Renderer): void {
    if (!this.#trail) {
      (this.#loop = FrameLoop.of(OWNER, renderer)).steps.add(this.#step);
      this.#trail = new ContainerTrail(OWNER, this, renderer as WebGLRenderer);
      this.#root = shownRootOf(this);
    }
    if (this.#stepping || !this.#trail.isCurrent) return;
    const blendMode = [this, this.children[0]].find((each) => each && each.blendMode !== 'inherit')?.blendMode;
    this.#trail.quad.draw(renderer as WebGLRenderer, blendMode ?? 'normal', this.trailTint);
  }

  override destroy(options?: DestroyOptions): void {
    this.#leave();
    super.destroy(options);
  }

  readonly #step = (frame: PixiFrame): void => {
    // Out of sight it holds no textures, and the renderer does not hold it.
    if (shownRootOf(this) !== this.#root) return this.#leave();
    if (frame.options.container !== this.#root) return;
    this.#stepping = true;
    try {
      this.#trail!.step(frame, this, this.#stopwatch.lap(this.ticker));
      this.onViewUpdate();
    } finally {
      this.#stepping = false;
    }
  };

  #leave(): void {
    this.#loop?.steps.delete(this.#step);
    this.#trail?.destroy();
    this.#loop = this.#trail = null;
  }
}

/** The top of its hierarchy, or null if it is hidden. */
function shownRootOf(object: Container): Container | null {
  if (!object.visible || !object.renderable) return null;
  return object.parent ? shownRootOf(object.parent) : object;
}
