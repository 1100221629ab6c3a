import { mat4, type ReadonlyMat4, vec3 } from 'gl-matrix';
import { dotAxes, multiplyAffine, newMatrix } from '../matrix.js';
import type { Box } from '../scene-graph.js';
import type { TrackedObject } from '../tracked-object.js';
import type { TrackedScene } from '../tracked-scene.js';
import { anchorOf, spinOf, worldAt } from './anchors.js';
import type { Edges } from './tile-cover.js';

/** Pixels around a box, for antialiasing, rounding and filtered textures. */
const MARGIN = 2;
/** The share of the exposure over which the speed of a fast wheel is read, which may turn whole turns in half of it. */
const PROBE = 0.01;
const [OPENING, MIDDLE, CLOSING, AFTER_MIDDLE] = [0, 1, 2, 3];

const box: Box = { min: [0.5, 0, 0], max: [0.5, 0, 0] };
const local = newMatrix();
const inverse = newMatrix();
const worlds = [newMatrix(), newMatrix(), newMatrix(), newMatrix()];

/** The part of the window that one object of a 2D scene crosses while the shutter is open, and how far its points go. */
export class FlatSweep<T extends object> implements Edges {
  left = 0.5;
  bottom = 0.5;
  right = 0.5;
  top = 0.5;
  /** In pixels. */
  streak = 0.5;
  /** From the space of the root's parent. */
  readonly toWindow = newMatrix();
  readonly #scene: TrackedScene<T>;
  /** Of the frame, at each instant. */
  #shares: number[] = [];
  #pixelsPerUnit = 1;
  /** Siblings come in a row, so their parent's way to the window at each instant is kept. */
  readonly #parentWorlds = worlds.map(newMatrix);
  #parent: TrackedObject<T> | null | undefined;

  constructor(scene: TrackedScene<T>) {
    this.#scene = scene;
  }

  /** Takes the exposure's ends, in seconds from the frame. */
  begin(opening: number, closing: number): void {
    const { graph, view } = this.#scene;
    const { toWindow } = this;
    const outside = graph.parent(view.root);
    this.#shares = [0, 0.5, 1, 0.5 + PROBE].map((share) => 1 + (opening + share * (closing - opening)) / view.delta);
    mat4.fromScaling(local, [view.width / 2, view.height / 2, 1]);
    multiplyAffine(toWindow, mat4.translate(local, local, [1, 1, 0]), view.projection);
    this.#pixelsPerUnit = Math.abs(toWindow[0]);
    if (outside) mat4.multiply(toWindow, toWindow, graph.worldMatrix(outside, local));
    this.#parent = undefined;
  }

  /** `reach` is how far filters spread the object. One that has no box may be anywhere. */
  measure(tracked: TrackedObject<T>, reach: number): void {
    const { instances } = tracked;
    if (this.#scene.graph.box(box, tracked.object, 'sure')) this.#sweep(this.#place(tracked));
    else this.measureWindow(tracked);
    reach *= this.#pixelsPerUnit;
    if (instances?.moves) {
      const scale = Math.sqrt(Math.max(dotAxes(worlds[OPENING], 0, 0), dotAxes(worlds[OPENING], 4, 4)));
      const shares = Math.abs(this.#shares[CLOSING] - this.#shares[OPENING]);
      const streak = instances.longestShift() * shares * scale;
      this.streak += streak;
      reach += streak;
    }
    this.#grow(MARGIN + reach);
  }

  /** Measures the whole window as a part of the object. */
  measureWindow(tracked: TrackedObject<T>): void {
    const { width, height } = this.#scene.view;
    const count = this.#place(tracked);
    mat4.invert(inverse, worlds[OPENING]);
    for (let index = 0; index < count; index++) mat4.copy(worlds[index], multiplyAffine(local, worlds[index], inverse));
    vec3.set(box.min, 0, 0, 0);
    vec3.set(box.max, width, height, 0);
    this.#sweep(count);
    this.#grow(Infinity);
  }

  /** Fills `worlds`, and returns at how many instants they may differ. */
  #place(tracked: TrackedObject<T>): number {
    const { parent } = tracked;
    if (tracked.pinnedAt) {
      multiplyAffine(worlds[OPENING], this.toWindow, worldAt(worlds[OPENING], tracked, 1));
      return 1;
    }
    if (parent !== this.#parent) {
      this.#parent = parent;
      for (let index = 0; index < worlds.length; index++)
        multiplyAffine(this.#parentWorlds[index], this.toWindow, worldAt(local, parent, this.#shares[index]));
    }
    const count = !anchorOf(tracked) ? 1 : spinOf(tracked) > 0 ? 4 : 3;
    for (let index = 0; index < count; index++) {
      const matrix = tracked.travels ? tracked.matrixAt(local, this.#shares[index]) : tracked.matrix;
      multiplyAffine(worlds[index], this.#parentWorlds[index], matrix);
    }
    return count;
  }

  #sweep(count: number): void {
    const first = worlds[OPENING];
    const middle = worlds[count > 1 ? MIDDLE : OPENING];
    const last = worlds[count > 1 ? CLOSING : OPENING];
    const spins = count > AFTER_MIDDLE;
    let squaredStreak = 0;
    let squaredBend = 0;
    this.left = this.bottom = Infinity;
    this.right = this.top = -Infinity;
    for (let corner = 0; corner < 4; corner++) {
      const u = (corner & 1 ? box.max : box.min)[0];
      const v = (corner & 2 ? box.max : box.min)[1];
      const x0 = xOf(first, u, v);
      const y0 = yOf(first, u, v);
      const x1 = xOf(middle, u, v);
      const y1 = yOf(middle, u, v);
      const x2 = xOf(last, u, v);
      const y2 = yOf(last, u, v);
      this.left = Math.min(this.left, x0, x1, x2);
      this.right = Math.max(this.right, x0, x1, x2);
      this.bottom = Math.min(this.bottom, y0, y1, y2);
      this.top = Math.max(this.top, y0, y1, y2);
      const halfway = Math.max((x1 - x0) ** 2 + (y1 - y0) ** 2, (x2 - x1) ** 2 + (y2 - y1) ** 2);
      squaredStreak = Math.max(squaredStreak, 4 * halfway);
      squaredBend = Math.max(squaredBend, (x0 + x2 - 2 * x1) ** 2 + (y0 + y2 - 2 * y1) ** 2);
      if (!spins) continue;
      const probed = (xOf(worlds[AFTER_MIDDLE], u, v) - x1) ** 2 + (yOf(worlds[AFTER_MIDDLE], u, v) - y1) ** 2;
      squaredStreak = Math.max(squaredStreak, probed / PROBE ** 2);
    }
    this.streak = Math.sqrt(squaredStreak);
    // Between two instants an arc leaves the chord by an eighth of the bend, and a wheel by a quarter of its way at most.
    this.#grow(0.25 * (spins ? this.streak : Math.sqrt(squaredBend)));
  }

  #grow(pixels: number): void {
    this.left -= pixels;
    this.bottom -= pixels;
    this.right += pixels;
    this.top += pixels;
  }
}

const xOf = (m: ReadonlyMat4, u: number, v: number): number => m[0] * u + m[4] * v + m[12];
const yOf = (m: ReadonlyMat4, u: number, v: number): number => m[1] * u + m[5] * v + m[13];
