import { type Camera, Frustum, Matrix4, type Object3D, type Sprite } from 'three';
import { BoxMotion } from '../scene/box-motion.js';
import { Look } from '../scene/scene-graph.js';
import type { SceneTracker } from '../scene/scene-tracker.js';
import type { TrackedObject } from '../scene/tracked-object.js';
import type { Drawable } from './objects.js';

type Tracked = TrackedObject<Object3D>;

const frustum = new Frustum();
const viewProjection = new Matrix4();
const box = new BoxMotion();

/** Finds the objects whose velocities depth cannot tell: those that move, and those that write no depth. */
export class MoverFinder {
  readonly #tracker: SceneTracker<Object3D>;

  constructor(tracker: SceneTracker<Object3D>) {
    this.#tracker = tracker;
  }

  /** Whether any that moves is in view. */
  seesMotion(camera: Camera): boolean {
    aimFrustum(camera);
    return this.#tracker.active.some(
      (tracked) => tracked.moves && this.#takesVelocities(tracked, camera) && isInView(tracked.object as Drawable),
    );
  }

  /** Those that the render showed, in the order of drawing. */
  find(camera: Camera, overlay: ReadonlySet<Object3D>): Tracked[] {
    const { active, graph } = this.#tracker;
    aimFrustum(camera);
    const solid: Tracked[] = [];
    const seeThrough: Tracked[] = [];
    for (const tracked of active) {
      const { object, look, moves } = tracked;
      const isSolid = look & Look.WRITES_DEPTH;
      if ((isSolid && !moves) || !this.#takesVelocities(tracked, camera) || overlay.has(object)) continue;
      if (isShown(object) && isInView(object as Drawable)) (isSolid ? solid : seeThrough).push(tracked);
    }
    const view = camera.matrixWorldInverse.elements;
    const depthOf = ({ object: { matrixWorld } }: Tracked): number =>
      view[2] * matrixWorld.elements[12] + view[6] * matrixWorld.elements[13] + view[10] * matrixWorld.elements[14];
    seeThrough.sort(
      (a, b) =>
        (a.look & Look.LATE) - (b.look & Look.LATE) ||
        graph.drawOrder!(a.object) - graph.drawOrder!(b.object) ||
        depthOf(a) - depthOf(b),
    );
    return solid.concat(seeThrough);
  }

  #takesVelocities(tracked: Tracked, camera: Camera): boolean {
    const { look } = tracked;
    if (!(look & Look.DRAWN) || look & (Look.INVISIBLE | Look.SCREEN_SPACE)) return false;
    return (look & (Look.WRITES_DEPTH | Look.LATE)) !== 0 || !this.#isSky(tracked, camera);
  }

  /** A backdrop around the camera moves as the far plane does, which spares a draw of the whole view. */
  #isSky({ object, instances }: Tracked, camera: Camera): boolean {
    const { material } = object as Drawable;
    if (instances || (Array.isArray(material) && material.some((part) => part.depthWrite && part.depthTest)))
      return false;
    box.now = object.matrixWorld.elements;
    return this.#tracker.graph.box(box, object, 'rough') && box.holds(camera.matrixWorld.elements);
  }
}

function aimFrustum({ projectionMatrix, matrixWorldInverse, coordinateSystem, reversedDepth }: Camera): void {
  viewProjection.multiplyMatrices(projectionMatrix, matrixWorldInverse);
  frustum.setFromProjectionMatrix(viewProjection, coordinateSystem, reversedDepth);
}

/** The tracker follows every level of detail, of which a render shows one. */
function isShown(object: Object3D | null): boolean {
  return object === null || (object.visible && isShown(object.parent));
}

/** This is three's own test, as its render uploads only what passes it. */
function isInView(object: Drawable): boolean {
  if (!object.frustumCulled) return true;
  return object.isSprite ? frustum.intersectsSprite(object as unknown as Sprite) : frustum.intersectsObject(object);
}
