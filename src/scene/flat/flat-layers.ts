import { Look } from '../scene-graph.js';
import type { TrackedObject } from '../tracked-object.js';
import type { TrackedScene } from '../tracked-scene.js';
import type { FlatGraph } from './flat-graph.js';
import type { FlatSweep } from './flat-sweep.js';
import { type Edges, TileCover } from './tile-cover.js';

/** The layers that a branch is drawn in. What is out of view is in neither. */
const [WORLD, MOVERS, ANYTHING] = [1, 2, 4];
/** The anchor of what stands still on the screen. */
const SCREEN = -1;
/** Beyond both shares, of the window and of the objects, a world that is drawn once spares nothing. */
const MOST_COVER = 0.75;
const MOST_REDRAWN = 0.5;

/**
 * Sorts a 2D scene into a world, which is drawn once, and what is redrawn over it: the movers, and whatever is painted
 * later where they are. An object's anchor is the nearest one, from itself upward, that travels.
 */
export class FlatLayers<T extends object> {
  /** The world's anchor, such as a camera container that scrolls. */
  camera: TrackedObject<T> | null = null;
  /** The longest streaks, in pixels. */
  worldStreak = 0;
  moverStreak = 0;
  /** Where anything is redrawn. */
  readonly cover = new TileCover();
  /** Each with its descendants. */
  readonly redrawn: TrackedObject<T>[] = [];
  /** The fewest branches to hide, so that only the world or only the rest is drawn. */
  readonly outsideWorld: T[] = [];
  readonly outsideMovers: T[] = [];
  readonly #scene: TrackedScene<T>;
  readonly #graph: FlatGraph<T>;
  readonly #sweep: FlatSweep<T>;
  readonly #edges: Edges = { left: 0.5, bottom: 0.5, right: 0.5, top: 0.5 };
  #anchors = new Int32Array(0);
  #ends = new Int32Array(0);
  #worldAnchor = SCREEN;
  #redrawnCount = 0;

  constructor(scene: TrackedScene<T>, graph: FlatGraph<T>, sweep: FlatSweep<T>) {
    this.#scene = scene;
    this.#graph = graph;
    this.#sweep = sweep;
  }

  /** Whether drawing the world once is likely to be cheaper than drawing everything again and again. */
  get pays(): boolean {
    if (this.redrawn[0] === this.#scene.objects[0]) return false;
    return this.cover.share < MOST_COVER || this.#redrawnCount < MOST_REDRAWN * this.#scene.objects.length;
  }

  /** The index after an object's last descendant. */
  endOf({ index }: TrackedObject<T>): number {
    return this.#ends[index];
  }

  /** After the sweep has begun. */
  sort(): void {
    const { view } = this.#scene;
    this.#findAnchors();
    this.camera = this.#findCamera();
    this.#worldAnchor = this.camera?.index ?? SCREEN;
    if (this.camera) this.#sweep.measureWindow(this.camera);
    this.worldStreak = this.camera ? this.#sweep.streak || 0 : 0;
    this.moverStreak = this.#redrawnCount = this.redrawn.length = 0;
    this.outsideWorld.length = this.outsideMovers.length = 0;
    this.cover.clear(view.width, view.height);
    if (this.#scene.objects.length > 0) this.#sortBranch(0);
  }

  #findAnchors(): void {
    const { objects } = this.#scene;
    if (this.#ends.length < objects.length) {
      this.#anchors = new Int32Array(2 * objects.length);
      this.#ends = new Int32Array(2 * objects.length);
    }
    const anchors = this.#anchors;
    const ends = this.#ends;
    for (let index = 0; index < objects.length; index++) {
      const { parent, travels, pinnedAt } = objects[index];
      anchors[index] = pinnedAt ? SCREEN : travels ? index : parent ? anchors[parent.index] : SCREEN;
      ends[index] = index + 1;
      for (let above = parent; above; above = above.parent) ends[above.index] = index + 1;
    }
  }

  /** The world lies under all else, so it goes with what is drawn first, unless that is a lone sprite or a fast wheel. */
  #findCamera(): TrackedObject<T> | null {
    const { objects } = this.#scene;
    const first = objects.findIndex(({ object }) => this.#isDrawn(object));
    const anchor = first < 0 ? SCREEN : this.#anchors[first];
    return anchor === SCREEN || anchor === first || objects[anchor].spin > 0 ? null : objects[anchor];
  }

  /** What is recorded of a still object's look may be some frames old. */
  #isDrawn(object: T): boolean {
    return (this.#graph.look(object) & Look.DRAWN) !== 0;
  }

  /** Returns the layers that it is drawn in. */
  #sortBranch(index: number): number {
    const { outsideWorld, outsideMovers } = this;
    const { object } = this.#scene.objects[index];
    const end = this.#ends[index];
    const worldLength = outsideWorld.length;
    const moversLength = outsideMovers.length;
    let layers = 0;
    if (this.#isDrawn(object) || this.#graph.isIndivisible(object)) layers = ANYTHING | this.#sortWhole(index, end);
    else for (let child = index + 1; child < end; child = this.#ends[child]) layers |= this.#sortBranch(child);
    // An engine draws its root even if that is hidden.
    if (index === 0 || layers === 0) return layers;
    if (!(layers & WORLD)) replaceFrom(outsideWorld, worldLength, object);
    if (!(layers & MOVERS)) replaceFrom(outsideMovers, moversLength, object);
    return layers;
  }

  #sortWhole(first: number, end: number): number {
    const { objects } = this.#scene;
    const { cover } = this;
    let reach = 0;
    let moves = false;
    for (let index = first; index < end; index++) {
      reach += this.#graph.filterReach(objects[index].object);
      moves ||= this.#anchors[index] !== this.#worldAnchor || objects[index].instances?.moves === true;
    }
    // A filter's pattern may stay on the screen while the world goes by.
    moves ||= reach > 0 && this.camera !== null;
    if (!moves && cover.count === 0) return WORLD;

    const streak = this.#measure(first, end, reach);
    if (!cover.isInView(this.#edges)) return moves ? 0 : WORLD;
    if (!moves && !cover.touches(this.#edges)) return WORLD;
    cover.add(this.#edges);
    this.moverStreak = Math.max(this.moverStreak, streak);
    this.redrawn.push(objects[first]);
    this.#redrawnCount += end - first;
    return MOVERS;
  }

  /** Finds the edges of what some objects sweep, and returns their longest streak in view. */
  #measure(first: number, end: number, reach: number): number {
    const sweep = this.#sweep;
    const edges = this.#edges;
    let streak = 0;
    edges.left = edges.bottom = Infinity;
    edges.right = edges.top = -Infinity;
    for (let index = first; index < end; index++) {
      const tracked = this.#scene.objects[index];
      if (!this.#isDrawn(tracked.object)) continue;
      sweep.measure(tracked, reach);
      // A game's NaN must not hide the rest.
      if (!(sweep.left <= sweep.right)) continue;
      edges.left = Math.min(edges.left, sweep.left);
      edges.bottom = Math.min(edges.bottom, sweep.bottom);
      edges.right = Math.max(edges.right, sweep.right);
      edges.top = Math.max(edges.top, sweep.top);
      if (this.cover.isInView(sweep)) streak = Math.max(streak, sweep.streak);
    }
    return streak;
  }
}

function replaceFrom<T>(list: T[], length: number, item: T): void {
  if (list.length > length) list.length = length;
  list.push(item);
}
