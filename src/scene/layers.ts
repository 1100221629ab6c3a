import { type Box, Look } from './scene-graph.js';
import { ScreenBounds } from './screen-bounds.js';
import type { Layer, TrackedObject } from './tracked-object.js';
import type { TrackedScene } from './tracked-scene.js';

/** What a frame's method does. */
export interface Layering<T> {
  /** Whether there is a layer of movers, and what belongs to it besides those that must. */
  readonly movers: boolean;
  readonly alsoMoves?: (object: T) => boolean;
  /** `'pinned'` is what stands still on the screen. `'carried'` adds what a smear would streak more than it moves. */
  readonly overlay: 'none' | 'pinned' | 'carried';
}

/** Pixels a frame within which a thing stands still on the screen. */
export const PINNED = 2;
/** A thing that moves on the screen by less than this share of its motion against the world is better sharp. */
const CARRIED_SHARE = 0.5;

const box: Box = { min: [0, 0, 0], max: [0, 0, 0] };

/** Sorts the objects of a measured frame into layers. */
export class Layers<T extends object> {
  hasOverlay = false;
  /** Those that are not in the world. */
  readonly #lifted: TrackedObject<T>[] = [];
  readonly #scene: TrackedScene<T>;
  readonly #bounds = new ScreenBounds();

  constructor(scene: TrackedScene<T>) {
    this.#scene = scene;
  }

  of(object: T): Layer {
    return this.#scene.find(object)?.layer ?? 'world';
  }

  sort({ movers, alsoMoves, overlay }: Layering<T>): void {
    this.hasOverlay = false;
    while (this.#lifted.length > 0) this.#lifted.pop()!.layer = 'world';
    for (const tracked of movers && alsoMoves ? this.#scene.objects : this.#scene.active) {
      if (!(tracked.look & Look.DRAWN)) continue;
      const onTop = overlay !== 'none' && tracked.maySitOnTop && isSharp(tracked, overlay === 'carried');
      if (!onTop && !(movers && (tracked.needsRedraws || alsoMoves?.(tracked.object)))) continue;
      tracked.layer = onTop ? 'overlay' : 'movers';
      this.hasOverlay ||= onTop;
      this.#lifted.push(tracked);
    }
  }

  /** The window pixels that the movers stay inside between two times, in which no point moves more than `streak`. */
  boundMovers(opening: number, closing: number, streak: number, viewport: [number, number, number, number]): number[] {
    const scene = this.#scene;
    const instants = [scene.at(opening), scene.at(closing)];
    this.#bounds.begin(viewport);
    scene.pose(0);
    for (const tracked of this.#lifted) {
      if (tracked.layer !== 'movers') continue;
      if (!scene.graph.box(box, tracked.object, 'sure')) return viewport;
      for (const instant of instants) {
        // A skin's box is of this frame's pose, from which a limb may be a whole streak away.
        const reach = tracked.bones ? streak : streak / 2;
        if (this.#bounds.sweep.measure(box, instant.viewProjection, instant.worldOf(tracked))) this.#bounds.add(reach);
      }
    }
    return this.#bounds.write([]);
  }
}

function isSharp({ onScreen, againstWorld }: TrackedObject<unknown>, alsoCarried: boolean): boolean {
  return onScreen <= PINNED || (alsoCarried && onScreen <= CARRIED_SHARE * againstWorld);
}
