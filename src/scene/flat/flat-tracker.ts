import { mat4 } from 'gl-matrix';
import { openingOffset } from '../../time/sample-times.js';
import { type ExposureSettings, exposureFor } from '../../time/settings.js';
import { multiplyAffine, newMatrix } from '../matrix.js';
import type { View } from '../scene-graph.js';
import { CUT, type Motion, NO_MOTION } from '../scene-motion.js';
import type { TrackedObject } from '../tracked-object.js';
import { TrackedScene } from '../tracked-scene.js';
import { anchorOf, worldAt } from './anchors.js';
import type { FlatGraph } from './flat-graph.js';
import { FlatLayers } from './flat-layers.js';
import { FlatSweep } from './flat-sweep.js';

export type FlatView<T> = Pick<View<T>, 'root' | 'projection' | 'delta' | 'width' | 'height'> & {
  /** Whether the world may be drawn once, and only the rest for each sample. */
  allowsLayers: boolean;
};

const scratch = newMatrix();
const inverse = newMatrix();
const carry = newMatrix();

/** Follows a 2D scene from frame to frame. A frame is `measure`, then `pose` or `poseRedrawn` for each draw, then `restore`. */
export class FlatTracker<T extends object> extends TrackedScene<T> {
  protected override readonly isFlat = true;
  readonly layers: FlatLayers<T>;
  readonly #sweep = new FlatSweep<T>(this);
  #posedRedrawn = false;

  constructor(graph: FlatGraph<T>) {
    super(graph);
    this.layers = new FlatLayers(this, graph, this.#sweep);
  }

  /** Call it with the scene as the game left it. `restore` must follow, also if it throws. */
  measure(view: FlatView<T>, settings: ExposureSettings): Readonly<Motion> {
    const moves = this.record({ ...view, camera: null, pose: null, clipped: false, pixelsPerDraw: 1 });
    const { delta } = this.view;
    const exposure = exposureFor(settings, delta);
    if (this.isAfterReset) return CUT;
    if (!moves || exposure === 0) return NO_MOTION;

    const { layers } = this;
    const opening = exposure * openingOffset(settings.phase);
    this.#sweep.begin(opening, opening + exposure);
    layers.sort();
    const pixels = (Math.max(layers.worldStreak, layers.moverStreak) * delta) / exposure;
    const hasLayers = view.allowsLayers && layers.pays;
    // The world alone needs no draws for its smear. Under what is redrawn, it is seen at the same few instants.
    return { ...NO_MOTION, pixels, movers: hasLayers && layers.cover.count === 0 ? 0 : pixels, hasLayers };
  }

  /** Writes the matrix that takes a window pixel, `offset` seconds from the frame, to where the frame has that part of the world. */
  worldSource(out: mat4, offset: number): mat4 {
    const { camera } = this.layers;
    const { toWindow } = this.#sweep;
    mat4.multiply(inverse, toWindow, worldAt(inverse, camera, 1 + offset / this.view.delta));
    mat4.multiply(out, toWindow, worldAt(out, camera, 1));
    return mat4.invert(inverse, inverse) ? mat4.multiply(out, out, inverse) : mat4.identity(out);
  }

  /** Poses only what is redrawn. Its containers stay, or the engine would go through all of the world that they hold. */
  poseRedrawn(offset: number): void {
    const { graph, objects, layers } = this;
    const share = 1 + offset / this.view.delta;
    let carried: TrackedObject<T> | null = null;
    this.#posedRedrawn = true;
    for (const top of layers.redrawn) {
      for (let index = top.index + 1; index < top.index + top.size; index++) this.#poseInside(objects[index], share);
      const { parent } = top;
      const isCarried = !top.pinnedAt && anchorOf(parent) !== null;
      top.poseShape(graph, share);
      if (!isCarried && !top.travels) continue;
      if (isCarried && parent !== carried) findCarry(carry, (carried = parent!), 1, share);
      top.matrixAt(scratch, share);
      graph.setMatrix(top.object, isCarried ? multiplyAffine(scratch, carry, scratch) : scratch);
    }
  }

  override restore(): void {
    const { graph, layers } = this;
    if (this.#posedRedrawn) {
      for (const tracked of this.active) tracked.poseShape(graph, 1);
      for (const { object, placement } of layers.redrawn) graph.release(object, placement);
    }
    this.#posedRedrawn = false;
    super.restore();
  }

  #poseInside(tracked: TrackedObject<T>, share: number): void {
    const { object, parent, pinnedAt, matrix } = tracked;
    tracked.pose(this.graph, share);
    if (pinnedAt) this.graph.setMatrix(object, mat4.multiply(scratch, findCarry(scratch, parent!, share, 1), matrix));
  }
}

/** Writes what makes the children of a container that is posed at one share of the frame look as they do at another. */
function findCarry<T>(out: mat4, container: TrackedObject<T>, posed: number, shown: number): mat4 {
  mat4.invert(inverse, worldAt(inverse, container, posed));
  return multiplyAffine(out, inverse, worldAt(out, container, shown));
}
