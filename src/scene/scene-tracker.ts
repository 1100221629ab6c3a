import { Layers } from './layers.js';
import type { View } from './scene-graph.js';
import { type Motion, NO_MOTION, SceneMotion } from './scene-motion.js';
import { TrackedScene } from './tracked-scene.js';
import { isCut } from './travel.js';

const AFTER_RESET: Motion = { ...NO_MOTION, cut: true };

/** Follows a game's scene from frame to frame. A frame is `measure`, then `pose` for each draw, then `restore`. */
export class SceneTracker<T extends object> extends TrackedScene<T> {
  readonly layers = new Layers<T>(this);
  readonly #meter = new SceneMotion<T>(this);
  #motion = NO_MOTION;
  #wasReset = false;

  /** Makes the next frame a cut. */
  override reset(): void {
    super.reset();
    this.#wasReset = true;
  }

  /** Call it with the scene as the game left it. `restore` must follow, also if it throws. */
  measure(view: View<T>): Readonly<Motion> {
    const wasReset = this.#wasReset;
    this.#wasReset = false;
    if (!this.record(view) || wasReset) return (this.#motion = wasReset ? AFTER_RESET : NO_MOTION);

    const motion = this.#meter.measure(view);
    motion.cut = this.camera?.movesInWorld === true && isCut(motion.pixels, this.#motion.pixels, view.height);
    return (this.#motion = motion);
  }
}
