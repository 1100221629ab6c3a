import { Look } from '../scene-graph.js';
import type { TrackedObject } from '../tracked-object.js';
import type { TrackedScene } from '../tracked-scene.js';
import { anchorOf, spinOf } from './anchors.js';
import type { FlatGraph } from './flat-graph.js';
import type { FlatSweep } from './flat-sweep.js';
import { type Edges, TileCover } from './tile-cover.js';

/** The layers that a branch is drawn in. What is out of view is in neither. */
const [WORLD, MOVERS, ANYTHING] = [1, 2, 4];
/** Beyond both shares, of the window and of the objects, a world that is drawn once spares nothing. */
const MOST_COVER = 0.75;
const MOST_REDRAWN = 0.5;

/**
 * Sorts a 2D scene into a world, which is drawn once, and what is redrawn over it: the movers, and whatever is painted
 * later where they are.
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

  /** After the sweep has begun. */
  sort(): void {
    const { view } = this.#scene;
    this.camera = this.#findCamera();
    if (this.camera) this.#sweep.measureWindow(this.camera);
    this.worldStreak = this.camera ? this.#sweep.streak || 0 : 0;
    this.moverStreak = this.#redrawnCount = this.redrawn.length = 0;
    this.outsideWorld.length = this.outsideMovers.length = 0;
    this.cover.clear(view.width, view.height);
    if (this.#scene.objects.length > 0) this.#sortBranch(this.#scene.objects[0]);
  }

  /** The world lies under all else, so it goes with what is drawn first, unless that is a lone sprite or a fast wheel. */
  #findCamera(): TrackedObject<T> | null {
    const first = this.#scene.objects.find(({ object }) => this.#isDrawn(object)) ?? null;
    const anchor = anchorOf(first);
    return anchor === first || spinOf(anchor) > 0 ? null : anchor;
  }

  /** What is recorded of a still object's look may be some frames old. */
  #isDrawn(object: T): boolean {
    return (this.#graph.look(object) & Look.DRAWN) !== 0;
  }

  /** Returns the layers that it is drawn in. */
  #sortBranch(tracked: TrackedObject<T>): number {
    const { outsideWorld, outsideMovers } = this;
    const { objects } = this.#scene;
    const { object, index, size } = tracked;
    const worldLength = outsideWorld.length;
    const moversLength = outsideMovers.length;
    let layers = 0;
    if (this.#isDrawn(object) || this.#graph.isIndivisible(object)) layers = ANYTHING | this.#sortWhole(tracked);
    else if (tracked.isPassedOver && this.cover.count === 0 && anchorOf(tracked) === this.camera) layers = WORLD;
    else for (let at = index + 1; at < index + size; at += objects[at].size) layers |= this.#sortBranch(objects[at]);
    // An engine draws its root even if that is hidden.
    if (index === 0 || layers === 0) return layers;
    if (!(layers & WORLD)) replaceFrom(outsideWorld, worldLength, object);
    if (!(layers & MOVERS)) replaceFrom(outsideMovers, moversLength, object);
    return layers;
  }

  #sortWhole(top: TrackedObject<T>): number {
    const { objects } = this.#scene;
    const { cover, camera } = this;
    const first = top.index;
    const end = first + top.size;
    let reach = 0;
    let moves = false;
    for (let index = first; index < end; index++) {
      reach += this.#graph.filterReach(objects[index].object);
      moves ||= anchorOf(objects[index]) !== camera || objects[index].instances?.moves === true;
    }
    // The pattern of a filter on the whole world may stay on the screen.
    moves ||= top === camera && reach > 0;
    if (!moves && cover.count === 0) return WORLD;

    const streak = this.#measure(first, end, reach);
    if (!cover.isInView(this.#edges)) return moves ? 0 : WORLD;
    if (!moves && !cover.touches(this.#edges)) return WORLD;
    cover.add(this.#edges);
    this.moverStreak = Math.max(this.moverStreak, streak);
    this.redrawn.push(top);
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
