import { Look, type View } from './scene-graph.js';
import { SceneMotion } from './scene-motion.js';
import { TrackedScene } from './tracked-scene.js';
import { isCut } from './travel.js';

/** What moved since the last frame. */
export interface Motion {
  /** How far the fastest point moved. */
  readonly pixels: number;
  /** The same for what motion vectors cannot describe, and so needs real draws. */
  readonly pixelsWithoutVectors: number;
  /** Whether the camera did not travel to where it is, so that the frame should be sharp. */
  readonly cut: boolean;
  /** Whether one set of shadow maps serves the whole frame. */
  readonly shadowsRest: boolean;
}

const NONE: Motion = { pixels: 0, pixelsWithoutVectors: 0, cut: false, shadowsRest: true };
const AFTER_RESET: Motion = { ...NONE, cut: true };

/** Follows a game's scene from frame to frame. A frame is `measure`, then `pose` for each draw, then `restore`. */
export class SceneTracker<T extends object> extends TrackedScene<T> {
  readonly #meter = new SceneMotion<T>(this);
  #motion = NONE;
  #wasReset = false;

  /** Makes the next frame a cut. */
  override reset(): void {
    super.reset();
    this.#wasReset = true;
  }

  /** Call it with the scene as the game left it. `restore` must follow, also if it throws. */
  measure(view: View<T>): Motion {
    const wasReset = this.#wasReset;
    this.#wasReset = false;
    if (!this.record(view) || wasReset) return (this.#motion = wasReset ? AFTER_RESET : NONE);

    this.#meter.measure(view);
    const { pixels, pixelsWithoutVectors, shadowsRest } = this.#meter;
    const cut = this.camera?.movesInWorld === true && isCut(pixels, this.#motion.pixels, view.height);
    return (this.#motion = { pixels, pixelsWithoutVectors, cut, shadowsRest });
  }

  /** In a frame with motion: whether an object is opaque and stands still, so that it may belong to a still layer. */
  isStill(object: T): boolean {
    const tracked = this.find(object);
    return tracked !== undefined && !tracked.moves && (tracked.look & Look.OPAQUE) !== 0;
  }

  /** In a frame with motion: false if the rest of the scene could change how a layer looks, or needs to see it. */
  canDrawOnce(inLayer: (object: T) => boolean): boolean {
    if (this.viewMoves || this.#meter.lightsMove) return false;
    for (const { object, look } of this.objects) {
      if (look & Look.DRAWN && look & (Look.CASTS_SHADOW | Look.REFRACTS) && !inLayer(object)) return false;
    }
    return true;
  }
}
