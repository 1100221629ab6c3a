import { mat4, type ReadonlyMat4, vec3 } from 'gl-matrix';
import { dotAxes, newMatrix, turnBetween } from './matrix.js';
import type { Clock } from './pace.js';
import type { Angles, Point } from './scene-graph.js';
import { Arc, canBlend } from './transform.js';
import { LEAST_SHIFT, LEAST_TURN, Travel } from './travel.js';

/** The cosine of half of a radian a step. Beyond it, a straight streak is seen to leave the arc. */
const FAST_TURN = Math.cos(1 / 2);
const TURN = 2 * Math.PI;

/** Stands for a quantity that has never changed, as the positions of most bones. */
const AT_REST = new Travel();

const start = newMatrix();
const end = newMatrix();
const vector: vec3 = [0.5, 0, 0];

/** The way by which an object came to its matrix. Its position travels by itself, and so do its rotation and scale. */
export class Path {
  shift = AT_REST;
  turn = AT_REST;
  readonly #arc = new Arc();
  /** Whether the arc ends at the last matrix, so that this need not be taken apart again. */
  #arcIsCurrent = false;
  #pivot: Point | null = null;
  #order = '';
  /** Its Euler angles, and their last steps. */
  readonly #angles = [NaN, NaN, NaN, NaN, NaN, NaN];
  /** A bit for each angle that turns by more than half a turn in a step. */
  #fastAxes = 0;

  /** Radians in this frame, if it turns fast. Otherwise 0. */
  get spin(): number {
    const { moves, rate } = this.turn;
    if (!moves) return 0;
    if (this.#fastAxes) return rate * Math.hypot(this.#stepOf(0), this.#stepOf(1), this.#stepOf(2));
    const { cosine } = this.#arc;
    return cosine < FAST_TURN ? rate * 2 * Math.acos(cosine) : 0;
  }

  /** Returns whether it travels. `known` says that it may have come from `from`. */
  record(
    clock: Clock,
    known: boolean,
    from: ReadonlyMat4,
    to: ReadonlyMat4,
    pivot?: Point | null,
    angles?: Angles,
  ): boolean {
    if ((this.#pivot = pivot ?? null)) {
      from = mat4.translate(start, from, vec3.set(vector, pivot!.x, pivot!.y, pivot!.z));
      to = mat4.translate(end, to, vector);
    }
    known &&= canBlend(from, to);
    const x = to[12] - from[12];
    const y = to[13] - from[13];
    const z = to[14] - from[14];
    const turns = turnBetween(vector, from, to) !== 0;
    if (this.shift === AT_REST && (x !== 0 || y !== 0 || z !== 0)) this.shift = new Travel();
    if (this.turn === AT_REST && turns) this.turn = new Travel();
    if (turns) this.#recordAngles(angles);
    const { shift, turn } = this;
    if (shift !== AT_REST) shift.record(clock, known, x, y, z, LEAST_SHIFT * Math.sqrt(dotAxes(to, 0, 0)));
    if (turn !== AT_REST)
      turn.record(clock, known, vector[0], vector[1], vector[2], this.#fastAxes ? Infinity : LEAST_TURN);
    const repeatsShift = shift.moves && !shift.stepped;
    const repeatsTurn = turn.moves && !turn.stepped;
    const travels = shift.moves || turn.moves;
    if (travels && this.#arcIsCurrent && !repeatsShift && !repeatsTurn) this.#arc.extend(to);
    else if (travels) this.#arc.follow(from, to, repeatsShift, repeatsTurn);
    this.#arcIsCurrent = travels && !this.#fastAxes && !pivot;
    return travels;
  }

  /** `share` is 1 for this frame, and 0 a frame before. */
  at(out: mat4, share: number): mat4 {
    const turned = this.turn.shareAt(share);
    const pivot = this.#pivot;
    if (this.#fastAxes) {
      for (let axis = 0; axis < 3; axis++) vector[axis] = this.#angles[axis] + (turned - 1) * this.#stepOf(axis);
      this.#arc.face(vector, this.#order);
    }
    this.#arc.at(out, turned, this.shift.shareAt(share));
    return pivot ? mat4.translate(out, out, vec3.set(vector, -pivot.x, -pivot.y, -pivot.z)) : out;
  }

  /** An angle that is only wrapped, or comes from a quaternion, never takes two long steps the same way in a row. */
  #recordAngles(angles: Angles | undefined): void {
    const known = this.#angles;
    this.#fastAxes = 0;
    for (let axis = 0; angles && axis < 3; axis++) {
      const angle = axis === 0 ? angles.x : axis === 1 ? angles.y : angles.z;
      const step = angle - known[axis];
      const last = known[3 + axis];
      const bothLong = Math.min(step, last) > Math.PI || Math.max(step, last) < -Math.PI;
      if (bothLong && Math.abs(step - last) < Math.abs(last)) this.#fastAxes |= 1 << axis;
      known[axis] = angle;
      known[3 + axis] = step;
    }
    if (this.#fastAxes) this.#order = angles!.order;
  }

  #stepOf(axis: number): number {
    const step = this.#angles[3 + axis];
    return this.#fastAxes & (1 << axis) ? step : step - TURN * Math.round(step / TURN);
  }
}
