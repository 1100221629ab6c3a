import type { ReadonlyVec3, ReadonlyVec4 } from 'gl-matrix';
import { validate, FINITE, FUNCTION, numbers } from '../checks.js';
import { ZanzoError } from '../errors.js';
import { checkFrame, type Frame } from '../time/frame-clock.js';
import { exposureFor, type ShutterSettings } from '../time/settings.js';
import { openingOffset } from '../time/sample-times.js';
import { type MatrixAt, newOutMatrix, readMatrix } from './matrix-at.js';
import { ScreenBounds } from './screen-bounds.js';

/** A box in the object's own space, and the object's matrix. */
export interface MovingBox {
  readonly min: ReadonlyVec3;
  readonly max: ReadonlyVec3;
  readonly matrixAt: MatrixAt;
}

/** A frame for `MotionBlur`. It is one object, reused. */
export interface MeasuredFrame extends Required<Frame> {
  motion: number;
  bounds: [x: number, y: number, width: number, height: number];
}

const OWNER = 'MotionMeter';
const VIEWPORT = numbers(4, FINITE);
const CORNER = numbers(3, FINITE);
const FULLY_OPEN = { shutter: 1, exposure: null, phase: 'end' } as const;
/** Enough that a curved path stays close to the places at which it is looked at. */
const INTERVALS = 8;
/** Speed is read over this share of the exposure, so that a wheel that ends where it began is still seen to turn. */
const MOMENT = 1 / 1024;
/** How often an interval is halved to find an object that crosses the view between its ends. */
const SEARCH_DEPTH = 5;

/** Works out a frame's `motion` and `bounds` from the boxes of the objects and their matrices over time. */
export class MotionMeter {
  readonly #viewProjectionAt: MatrixAt;
  readonly #frame: MeasuredFrame = { time: 0, delta: 0, motion: 0, bounds: [0, 0, 0, 0] };
  /** The camera at each instant and a moment from it. The last pair is for instants between those. */
  readonly #cameras = Array.from({ length: 2 * INTERVALS + 4 }, newOutMatrix);
  readonly #now = newOutMatrix();
  readonly #later = newOutMatrix();
  readonly #bounds = new ScreenBounds();
  #opening = 0;
  #exposure = 0;
  #longestPath = 0;

  constructor(viewProjectionAt: MatrixAt) {
    validate(OWNER, 'viewProjectionAt', viewProjectionAt, FUNCTION);
    this.#viewProjectionAt = viewProjectionAt;
  }

  /** When the camera moves, list the scenery too. Given the `MotionBlur`, it covers that exposure and not all of `delta`. */
  measure(
    frame: Required<Frame>,
    boxes: readonly MovingBox[],
    viewport: ReadonlyVec4,
    shutter: Pick<ShutterSettings, 'shutter' | 'exposure' | 'phase'> = FULLY_OPEN,
  ): MeasuredFrame {
    checkFrame(OWNER, frame);
    validate(OWNER, 'delta', frame.delta, FINITE);
    validate(OWNER, 'viewport', viewport, VIEWPORT);
    this.#bounds.begin(viewport);
    this.#exposure = exposureFor(shutter, frame.delta);
    this.#opening = frame.time + this.#exposure * openingOffset(shutter.phase);
    this.#longestPath = 0;
    for (let instant = 0; instant <= INTERVALS; instant++) this.#placeCamera(instant, instant / INTERVALS);
    for (const box of boxes) this.#follow(box);
    if (!Number.isFinite(this.#longestPath)) throw new ZanzoError('bad-argument', `${OWNER}: a matrix is not finite.`);

    const result = this.#frame;
    result.time = frame.time;
    result.delta = frame.delta;
    result.motion = this.#longestPath && this.#longestPath * Math.abs(frame.delta / this.#exposure || 1);
    this.#bounds.write(result.bounds);
    return result;
  }

  #follow(box: MovingBox): void {
    validate(OWNER, "a box's min", box.min, CORNER);
    validate(OWNER, "a box's max", box.max, CORNER);
    let before = 0;
    for (let instant = 0; instant <= INTERVALS; instant++) {
      const outside = this.#look(box, instant, instant / INTERVALS);
      this.#search(box, (instant - 1) / INTERVALS, before, instant / INTERVALS, outside, SEARCH_DEPTH);
      before = outside;
    }
  }

  #search(box: MovingBox, from: number, outsideFrom: number, to: number, outsideTo: number, depth: number): void {
    if (depth === 0 || !outsideFrom || !outsideTo || outsideFrom & outsideTo) return;
    const middle = (from + to) / 2;
    this.#placeCamera(INTERVALS + 1, middle);
    const outside = this.#look(box, INTERVALS + 1, middle);
    this.#search(box, from, outsideFrom, middle, outside, depth - 1);
    this.#search(box, middle, outside, to, outsideTo, depth - 1);
  }

  /** The moment is taken toward the middle, as a game may know nothing of times outside the exposure. */
  #timeAt(share: number, later: boolean): number {
    return this.#opening + this.#exposure * (later ? share + (share < 0.5 ? MOMENT : -MOMENT) : share);
  }

  #placeCamera(slot: number, share: number): void {
    readMatrix(this.#viewProjectionAt, this.#cameras[2 * slot], this.#timeAt(share, false));
    readMatrix(this.#viewProjectionAt, this.#cameras[2 * slot + 1], this.#timeAt(share, true));
  }

  /** Returns the planes that the box is outside of. */
  #look(box: MovingBox, slot: number, share: number): number {
    const { sweep } = this.#bounds;
    readMatrix(box.matrixAt, this.#now, this.#timeAt(share, false), box);
    readMatrix(box.matrixAt, this.#later, this.#timeAt(share, true), box);
    const seen = sweep.measure(box, this.#cameras[2 * slot], this.#now, this.#cameras[2 * slot + 1], this.#later);
    const path = sweep.step / MOMENT;
    this.#longestPath = Math.max(this.#longestPath, path);
    if (!seen) return sweep.outside;

    // It may get this far before the next instant looks at it, or a whole interval if that finds it out of view.
    this.#bounds.add(path / INTERVALS);
    return 0;
  }
}
