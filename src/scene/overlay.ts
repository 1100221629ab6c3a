// A pixel has one velocity, so a smear cannot keep a HUD or a pane of glass still while it streaks what shows through.
// Such things are drawn after the smear, as an overlay, but only where that keeps the order in which they are drawn.
// Everything else that is see-through gets velocities.

import { mat4 } from 'gl-matrix';
import { BoxMotion } from './box-motion.js';
import { newMatrix } from './matrix.js';
import { Look } from './scene-graph.js';
import { PINNED } from './scene-motion.js';
import type { SceneTracker } from './scene-tracker.js';
import type { TrackedObject } from './tracked-object.js';

/** Where an object is: on the screen with its streak, in normalised device coordinates, and along the view's axis. */
interface Extent<T> extends Record<'left' | 'bottom' | 'right' | 'top' | 'near' | 'far' | 'order', number> {
  readonly tracked: TrackedObject<T>;
  /** Whether it stands still on the screen. */
  readonly isPinned: boolean;
}

/** What leaves the picture for the overlay would lose its shadow, and would be missed by refraction and mirrors. */
const STAYS = Look.CASTS_SHADOW | Look.REFRACTS | Look.MIRROR | Look.INVISIBLE;

const box = new BoxMotion();
const modelView = newMatrix();

export interface Overlay<T> {
  readonly objects: Set<T>;
  /** Whether something see-through stands still over a mover, and has to stay in the picture. */
  veilsMovers: boolean;
}

/** In a frame that has motion. */
export function findOverlay<T extends object>(tracker: SceneTracker<T>): Overlay<T> {
  const { active, viewMoves } = tracker;
  const overlay = { objects: new Set<T>(), veilsMovers: false };
  const extentsOf = (test: (tracked: TrackedObject<T>) => unknown): Extent<T>[] =>
    active.filter(test).flatMap((tracked) => extentOf(tracker, tracked) ?? []);
  const candidates = extentsOf((tracked) => isEligible(tracked, viewMoves)).filter(({ isPinned }) => isPinned);
  if (candidates.length === 0) return overlay;

  const staying = extentsOf(
    ({ look, moves }) => look & Look.DRAWN && !(look & Look.INVISIBLE) && (moves || look & Look.LATE),
  );
  const hasMirror = active.some(({ look }) => look & Look.MIRROR);
  for (const extent of candidates.sort((a, b) => drawnLater(b, a))) {
    const { object, look } = extent.tracked;
    const near = staying.filter((other) => other.tracked !== extent.tracked && overlap(other, extent));
    if (!viewMoves && near.every(({ isPinned }) => isPinned)) continue;
    const isCovered = near.some((other) => !overlay.objects.has(other.tracked.object) && covers(other, extent));
    if (isCovered || hasMirror || look & STAYS) overlay.veilsMovers = true;
    else overlay.objects.add(object);
  }
  return overlay;
}

/** Whether an object's velocities would be wrong or would hide those behind it, if it stood still on the screen. */
function isEligible(tracked: TrackedObject<unknown>, viewMoves: boolean): boolean {
  const { look, moves } = tracked;
  if (!(look & (Look.LATE | Look.RESHAPED)) || tracked.deforms || tracked.bonesMove) return false;
  if (!(look & Look.LATE)) return viewMoves && moves && (look & (Look.OPAQUE | Look.SCREEN_SPACE)) === Look.OPAQUE;
  return moves || !viewMoves || (look & Look.SCREEN_SPACE) !== 0;
}

/** Null for an object that is out of view, or is around the camera as a sky is. */
function extentOf<T extends object>(tracker: SceneTracker<T>, tracked: TrackedObject<T>): Extent<T> | null {
  const { graph, probe } = tracker;
  const { width, height, delta } = tracker.view;
  const [now, then] = [tracker.at(0), tracker.at(-probe * delta)];
  const order = graph.drawOrder?.(tracked.object) ?? 0;
  if (!graph.box(box, tracked.object, 'rough')) return null;
  box.now = now.worldOf(tracked);
  box.then = tracked.movesInWorld ? then.worldOf(tracked) : box.now;
  if (tracked.bones) box.wrapBones(tracked.bones, then, now);
  mat4.multiply(modelView, mat4.invert(modelView, now.camera.world)!, box.now);
  let near = -modelView[14];
  let far = near;
  for (let axis = 0; axis < 3; axis++) {
    const depth = -modelView[4 * axis + 2];
    near += Math.min(depth * box.min[axis], depth * box.max[axis]);
    far += Math.max(depth * box.min[axis], depth * box.max[axis]);
  }
  if (tracked.look & Look.SCREEN_SPACE)
    return { tracked, order, near, far, isPinned: true, left: -1, bottom: -1, right: 1, top: 1 };

  const { sweep } = box;
  sweep.halfWidth = width / 2;
  sweep.halfHeight = height / 2;
  if (!sweep.measure(box, now.viewProjection, box.now, then.viewProjection, box.then)) return null;
  if (!tracked.instances && box.holds(now.camera.world)) return null;
  const pixels = sweep.step / probe;
  const isPinned = pixels <= PINNED && !tracked.deforms;
  const [x, y] = [pixels / width, pixels / height];
  const { left, bottom, right, top } = sweep;
  return { tracked, order, near, far, isPinned, left: left - x, bottom: bottom - y, right: right + x, top: top + y };
}

function overlap<T>(a: Extent<T>, b: Extent<T>): boolean {
  return a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;
}

/** Above 0 if the engine draws `a` after `b`. */
function drawnLater<T>(a: Extent<T>, b: Extent<T>): number {
  const lateness = (a.tracked.look & Look.LATE) - (b.tracked.look & Look.LATE);
  return lateness || a.order - b.order || b.near + b.far - a.near - a.far || a.tracked.index - b.tracked.index;
}

/** Whether `other` may show over `extent`, so that drawing that last would change the picture or cut into a streak. */
function covers<T>(other: Extent<T>, extent: Extent<T>): boolean {
  if (other.tracked.look & Look.LATE && drawnLater(other, extent) > 0) return true;
  return !other.isPinned && other.near < extent.far && !(extent.tracked.look & Look.ON_TOP);
}
