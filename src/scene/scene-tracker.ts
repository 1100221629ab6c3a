import { mat4, vec3 } from 'gl-matrix';
import { newMatrix, turnBetween } from './matrix.js';
import { Look, type View, viewHeightAt } from './scene-graph.js';
import { CUT, type Motion, NO_MOTION, SceneMotion } from './scene-motion.js';
import { Jump } from './tracked-object.js';
import { TrackedScene } from './tracked-scene.js';

/** A camera that jumps by less than this share of the view shows the same shot, and keeps the blur that it had. */
const SAME_SHOT = 0.1;

const scratch = newMatrix();
const point: vec3 = [0.5, 0, 0];

/** Follows a game's scene from frame to frame. A frame is `update`, then `pose` for each sub-frame, then `restore`. */
export class SceneTracker<T extends object> extends TrackedScene<T> {
  /** Whether the camera did not travel to where it is, so that the frame should be sharp. */
  cut = false;
  /** Whether anything differs within the frame, in view or not. */
  moves = false;
  #motion: Readonly<Motion> | null = NO_MOTION;
  readonly #meter = new SceneMotion<T>(this);
  readonly #lastCamera = newMatrix();

  /** How far things moved. It is measured when it is first asked for, as one render has no need of it. */
  get motion(): Readonly<Motion> {
    return (this.#motion ??= this.#meter.measure(this.view));
  }

  /** Call it with the scene as the game left it. `restore` must follow, also if it throws. */
  update(view: View<T>): void {
    mat4.copy(this.#lastCamera, this.cameraPose.world);
    this.#motion = NO_MOTION;
    const moves = this.record(view);
    this.cut = this.isAfterReset || this.#isCut();
    this.moves = moves && !this.cut;
    this.#motion = this.cut ? CUT : moves ? null : NO_MOTION;
  }

  /** Whether the camera jumped to another shot. It has not if most of the world jumped too, as in a shift of the origin. */
  #isCut(): boolean {
    const jumps = this.camera?.jumps ?? 0;
    const last = this.#lastCamera;
    const { world } = this.cameraPose;
    if (jumps & Jump.TURN && turnBetween(point, last, world) > SAME_SHOT) return true;
    if (!(jumps & Jump.SHIFT)) return false;
    const distance = Math.hypot(world[12] - last[12], world[13] - last[13], world[14] - last[14]);
    let leftBehind = 0;
    for (const { object, look, jumps } of this.active) {
      if (!(look & Look.DRAWN)) continue;
      mat4.getTranslation(point, this.graph.worldMatrix(object, scratch));
      if (jumps & Jump.SHIFT) leftBehind--;
      else if (distance > SAME_SHOT * viewHeightAt(this.cameraPose, point)) leftBehind++;
    }
    return leftBehind > 0;
  }
}
