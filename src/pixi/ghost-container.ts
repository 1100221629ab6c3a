import { AlphaFilter, Container, type ContainerOptions, type DestroyOptions, Matrix, type Ticker } from 'pixi.js';
import { GHOST_FIELDS, type GhostSettings } from '../afterimage/ghost-settings.js';
import { BOOLEAN, type Check, validate } from '../checks.js';
import type { Schema } from '../options.js';
import { CONTAINER, TICKER } from './checks.js';
import { EffectOptions } from './container-options.js';
import { hasParts, LookAlike } from './look-alike.js';
import { localOf, worldOf } from './matrices.js';
import { Stopwatch } from './stopwatch.js';

export interface GhostContainerSettings extends Omit<GhostSettings, 'tint'> {
  /** False leaves no new ghosts, and lets the others fade. Default true. */
  emitting: boolean;
  /** Gives the time, so that its `speed` slows the ghosts. Default null, the page's clock. */
  ticker: Ticker | null;
}

export type GhostContainerOptions = Partial<GhostContainerSettings> & ContainerOptions;

const OWNER = 'GhostContainer';
const { count, spacing, opacity } = GHOST_FIELDS;
const SCHEMA: Schema<GhostContainerSettings> = {
  fields: { count, spacing, opacity, emitting: [true, BOOLEAN], ticker: [null, TICKER] },
};
const SUBJECT: Check = {
  allowed: 'a Sprite or a Graphics, or a Container that holds one',
  accepts: (value) => CONTAINER.accepts(value) && hasParts(value as Container),
};
/** Seconds. Three frames at 60 Hz must count as 0.05, however they are rounded. */
const SLACK = 0.001;

interface Ghost {
  readonly view: LookAlike;
  /** Fades a ghost of several parts as one, so that none shows through another. */
  readonly filter: AlphaFilter | null;
  age: number;
}

const newFilter = (): AlphaFilter => new AlphaFilter({ alpha: 1, resolution: 'inherit', antialias: 'inherit' });
const toLocal = new Matrix();
const world = new Matrix();

/** Each option is also a property, which can be set between frames. */
export interface GhostContainer extends GhostContainerSettings {}

/** The dash effect: a moving object leaves copies of itself behind, which stay as and where it was, and fade. */
export class GhostContainer extends Container {
  /** Newest first. */
  readonly #ghosts: Ghost[] = [];
  /** Cuts the object out of its ghosts, so that they seem to be behind it wherever this container is in the order. */
  readonly #cutOut = Object.assign(new LookAlike(false), { blendMode: 'erase' });
  readonly #layerFilter = newFilter();
  /** It is kept in the space of the object's parent. */
  readonly #layer = new Container({ children: [this.#cutOut], filters: [this.#layerFilter], blendMode: 'normal' });
  readonly #stopwatch = new Stopwatch(OWNER);
  #lastPlace: Matrix | null = null;
  #parent: Container | null = null;
  /** Seconds until the next ghost is due. */
  #wait = 0;

  constructor(
    readonly object: Container,
    options: GhostContainerOptions = {},
  ) {
    const checked = new EffectOptions(OWNER, SCHEMA, options);
    validate(OWNER, 'object', object, SUBJECT);
    super({ label: OWNER, eventMode: 'none', ...checked.ofContainer });
    checked.lendTo(this);
    this.addChild(this.#layer).onRender = () => this.#step(this.#stopwatch.lap(this.ticker));
  }

  /** Removes the ghosts, as for a new level. */
  reset(): void {
    this.#keep(0);
    this.#lastPlace = null;
  }

  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    this.reset();
    this.#layer.destroy({ children: true });
    this.#layerFilter.destroy();
    super.destroy(options);
  }

  #step(delta: number): void {
    const { object, count, spacing } = this;
    const ghosts = this.#ghosts;
    if (object.parent !== this.#parent) this.reset();
    this.#parent = object.parent;
    for (const ghost of ghosts) ghost.age += delta;
    this.#wait = Math.max(this.#wait, 0) - delta;
    if (object.parent && this.#hasMoved() && this.emitting && this.#wait < SLACK) this.#leaveGhost();
    this.#keep(Math.min(count, ghosts.filter(({ age }) => age < count * spacing).length));
    if (!(this.#layer.visible = ghosts.length > 0)) return;

    for (const { view, filter, age } of ghosts) (filter ?? view).alpha = this.opacity * (1 - age / (count * spacing));
    this.#cutOut.copy(object);
    this.#layer.setFromMatrix(worldOf(toLocal, this).invert().append(worldOf(world, object.parent!)));
    this.#layerFilter.blendMode = this.blendMode === 'inherit' ? 'normal' : this.blendMode;
  }

  #hasMoved(): boolean {
    const place = localOf(this.object);
    const moved = this.#lastPlace?.equals(place) === false;
    (this.#lastPlace ??= new Matrix()).copyFrom(place);
    return moved;
  }

  #leaveGhost(): void {
    const view = new LookAlike(true).copy(this.object);
    const filter = view.children.length > 1 ? (view.filters = newFilter()) : null;
    this.#layer.addChildAt(view, this.#ghosts.length);
    this.#ghosts.unshift({ view, filter, age: 0 });
    this.#wait = this.spacing;
  }

  #keep(count: number): void {
    for (const { view, filter } of this.#ghosts.splice(count)) {
      view.destroy();
      filter?.destroy();
    }
  }
}
