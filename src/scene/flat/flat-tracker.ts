import { mat4 } from 'gl-matrix';
import { openingOffset } from '../../time/sample-times.js';
import { type ExposureSettings, exposureFor } from '../../time/settings.js';
import type { Instant } from '../instant.js';
import { multiplyAffine, newMatrix } from '../matrix.js';
import type { View } from '../scene-graph.js';
import { CUT, type Motion, NO_MOTION } from '../scene-motion.js';
import type { TrackedObject } from '../tracked-object.js';
import { TrackedScene } from '../tracked-scene.js';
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
    if (!camera || !mat4.invert(inverse, mat4.multiply(inverse, toWindow, this.at(offset).worldOf(camera))))
      return mat4.identity(out);
    mat4.multiply(out, toWindow, this.graph.worldMatrix(camera.object, scratch));
    return mat4.multiply(out, out, inverse);
  }

  /** Poses only what is redrawn. Its containers stay, or the engine would go through all of the world that they hold. */
  poseRedrawn(offset: number): void {
    const { graph, objects, layers } = this;
    const instant = this.at(offset);
    let carried: TrackedObject<T> | null = null;
    this.#posedRedrawn = true;
    for (const top of layers.redrawn) {
      for (let index = top.index + 1; index < layers.endOf(top); index++) this.#poseInside(objects[index], instant);
      const { parent } = top;
      const isCarried = parent?.movesInWorld === true && !top.pinnedAt;
      top.poseShape(graph, instant.share);
      if (!isCarried && !top.travels) continue;
      top.matrixAt(scratch, instant.share);
      if (isCarried && parent !== carried) {
        mat4.invert(inverse, graph.worldMatrix((carried = parent).object, inverse));
        multiplyAffine(carry, inverse, instant.worldOf(parent));
      }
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

  #poseInside(tracked: TrackedObject<T>, instant: Instant<T>): void {
    const { object, parent, pinnedAt } = tracked;
    tracked.pose(this.graph, instant.share);
    if (pinnedAt && mat4.invert(inverse, instant.worldOf(parent!)))
      this.graph.setMatrix(object, multiplyAffine(scratch, inverse, pinnedAt));
  }
}
