import { type mat4, vec3 } from 'gl-matrix';
import { newMatrix } from './matrix.js';
import { Arc, canBlend } from './transform.js';
import { isTravel, LEAST_SHIFT, LEAST_TURN, nextReach, nextTop } from './travel.js';

/** An axis that changes by less than this share of its length may go along a line, which shortens it by under 1%. */
const SMALL_TURN = 0.25;
/** The texels in a row of `texels`: the widest texture that WebGL2 guarantees. */
export const STEPS_ACROSS = 2048;

/** Instances are taken in runs of this many, which stay in the cache from one loop to the next. */
const RUN = 128;

/** What the rule for jumps keeps of each instance. Speeds are squared. */
const TOP_SHIFT = 0;
const UNEXPLAINED = 1;
const TOP_TURN = 2;
const HISTORY = 3;

/** For each instance of a run: how much its axes changed as a share of their length, squared, or NaN if they jumped. */
const turns = new Float32Array(RUN);
/** For the same: the square of the least shift that needs explaining. */
const leastShifts = new Float32Array(RUN);
const from = newMatrix();
const to = newMatrix();
const arc = new Arc();
const [axisThen, axisNow, axisOfTurn]: vec3[] = [0, 1, 2].map(() => new Float64Array(3));

/** The last step of each instance or particle. One that jumps keeps no blur, as its place in the array may now be another's. */
export class InstanceSteps {
  /** As the game left them. */
  readonly values: Float32Array;
  /**
   * Laid out for a texture, with a texel for each column of a matrix, or for a position. The first three parts are the
   * column's change. The fourth of the last is for how many steps that has held, or 0 after a jump. The fourth parts of
   * the other three are the rotation vector of a turn that is too large for a straight line, or zeros.
   */
  readonly texels: Float32Array;
  /** Changes whenever the texels do. */
  version = 0;
  readonly #stride: number;
  /** The numbers that each has in `texels`. */
  readonly #width: number;
  readonly #history: Float32Array;
  /** Steps a second: of this step, and of the one before. */
  #perSecond = 0;
  #lastPerSecond = 0;

  constructor(capacity: number, stride: number) {
    this.#stride = stride;
    this.#width = stride === 3 ? 4 : 16;
    const length = this.#width * capacity;
    const row = 4 * STEPS_ACROSS;
    this.values = new Float32Array(stride * capacity);
    this.texels = new Float32Array(length > row ? row * Math.ceil(length / row) : length);
    this.#history = new Float32Array(HISTORY * capacity);
  }

  equals(values: Float32Array, length: number): boolean {
    for (let at = 0; at < length; at++) if (values[at] !== this.values[at]) return false;
    return true;
  }

  /** Takes a step of `period` seconds, and returns whether any travelled. Those from `knownCount` on are new. */
  record(values: Float32Array, count: number, knownCount: number, wasMoving: boolean, period: number): boolean {
    const forgottenFrom = wasMoving ? knownCount : 0;
    this.#history.fill(0, HISTORY * forgottenFrom, HISTORY * count);
    this.texels.fill(0, this.#width * forgottenFrom, this.#width * count);
    this.#lastPerSecond = this.#perSecond;
    this.#perSecond = 1 / period;
    turns.fill(0);
    leastShifts.fill(0);
    let anyTravelled = false;
    for (let first = 0; first < knownCount; first += RUN) {
      const end = Math.min(first + RUN, knownCount);
      if (this.#stride === 16) this.#recordAxes(values, first, end);
      if (this.#recordShifts(values, first, end)) anyTravelled = true;
    }
    this.values.set(values.subarray(0, this.#stride * count));
    this.version++;
    return anyTravelled;
  }

  /** For how many steps back one's velocity has held. It is 0 if it has not travelled. */
  reachOf(index: number): number {
    return this.texels[this.#width * (index + 1) - 1];
  }

  stop(index: number): void {
    this.texels[this.#width * (index + 1) - 1] = 0;
    this.version++;
  }

  longestShift(count: number): number {
    const { texels } = this;
    let squared = 0;
    for (let at = this.#width - 4; at < this.#width * count; at += this.#width)
      if (texels[at + 3] > 0) squared = Math.max(squared, texels[at] ** 2 + texels[at + 1] ** 2 + texels[at + 2] ** 2);
    return Math.sqrt(squared);
  }

  /** Writes one's matrix or position to `out` from `outAt` on, as it is some `steps` from now. */
  write(out: mat4, outAt: number, index: number, steps: number): void {
    const { texels, values } = this;
    const first = this.#width * index;
    steps = Math.max(steps, -this.reachOf(index));
    if (this.#stride === 16 && (texels[first + 3] || texels[first + 7] || texels[first + 11])) {
      for (let part = 0; part < 15; part++) {
        to[part] = values[first + part];
        from[part] = part % 4 < 3 ? to[part] - texels[first + part] : 0;
      }
      arc.set(from, to);
      arc.at(to, 1 + steps);
      for (let part = 0; part < 15; part++) out[outAt + part] = to[part];
      return;
    }
    for (let at = this.#stride * index, texel = first; texel < first + this.#width; at += 4, outAt += 4, texel += 4) {
      out[outAt] = values[at] + steps * texels[texel];
      out[outAt + 1] = values[at + 1] + steps * texels[texel + 1];
      out[outAt + 2] = values[at + 2] + steps * texels[texel + 2];
    }
  }

  // The two loops below call nothing that takes doubles unless it is inlined, as that would leave garbage for each instance.

  /** A turn has no direction to go by, so it is explained by any recent one of about its size. */
  #recordAxes(values: Float32Array, first: number, end: number): void {
    const { texels, values: last } = this;
    const history = this.#history;
    const perSecondSquared = this.#perSecond * this.#perSecond;
    for (let index = first; index < end; index++) {
      let change = 0;
      let size = 0;
      for (let at = 16 * index; at < 16 * index + 12; at += 4) {
        const x = values[at];
        const y = values[at + 1];
        const z = values[at + 2];
        const dx = x - last[at];
        const dy = y - last[at + 1];
        const dz = z - last[at + 2];
        texels[at] = dx;
        texels[at + 1] = dy;
        texels[at + 2] = dz;
        texels[at + 3] = 0;
        change += dx * dx + dy * dy + dz * dz;
        size += x * x + y * y + z * z;
      }
      // A turn moves two axes of the three.
      const turn = change === 0 ? 0 : (1.5 * change) / (size || change);
      const spin = turn * perSecondSquared;
      const top = history[HISTORY * index + TOP_TURN];
      const isExplained = turn <= LEAST_TURN * LEAST_TURN || isTravel(spin, 0, spin, top, 0);
      history[HISTORY * index + TOP_TURN] = nextTop(top, spin);
      turns[index - first] =
        isExplained && (turn < SMALL_TURN * SMALL_TURN || this.#recordArc(index, values)) ? turn : NaN;
      leastShifts[index - first] = LEAST_SHIFT * LEAST_SHIFT * size * perSecondSquared;
    }
  }

  /** Returns whether any travelled. */
  #recordShifts(values: Float32Array, first: number, end: number): boolean {
    const { texels, values: last } = this;
    const history = this.#history;
    const stride = this.#stride;
    const width = this.#width;
    const perSecond = this.#perSecond;
    const lastPerSecond = this.#lastPerSecond;
    let anyTravelled = false;
    for (let index = first; index < end; index++) {
      const at = stride * index + width - 4;
      const texel = width * index + width - 4;
      const kept = HISTORY * index;
      const lastX = texels[texel] * lastPerSecond;
      const lastY = texels[texel + 1] * lastPerSecond;
      const lastZ = texels[texel + 2] * lastPerSecond;
      const x = (texels[texel] = values[at] - last[at]) * perSecond;
      const y = (texels[texel + 1] = values[at + 1] - last[at + 1]) * perSecond;
      const z = (texels[texel + 2] = values[at + 2] - last[at + 2]) * perSecond;
      const speed = x * x + y * y + z * z;
      const lastSpeed = lastX * lastX + lastY * lastY + lastZ * lastZ;
      const change = (x - lastX) * (x - lastX) + (y - lastY) * (y - lastY) + (z - lastZ) * (z - lastZ);
      const top = history[kept + TOP_SHIFT];
      const unexplained = history[kept + UNEXPLAINED];
      const shifts = isTravel(speed, lastSpeed, change, top, unexplained) || speed <= leastShifts[index - first];
      if (shifts) history[kept + TOP_SHIFT] = nextTop(top, speed);
      history[kept + UNEXPLAINED] = shifts ? 0 : unexplained + 1;
      const travelled = shifts && speed + turns[index - first] > 0;
      texels[texel + 3] = travelled ? nextReach(texels[texel + 3], speed, change) : 0;
      if (travelled) anyTravelled = true;
    }
    return anyTravelled;
  }

  /** Writes the rotation vector of a large turn. Returns false if no motion leads from the last matrix to the new one. */
  #recordArc(index: number, values: Float32Array): boolean {
    for (let part = 0; part < 16; part++) {
      from[part] = this.values[16 * index + part];
      to[part] = values[16 * index + part];
    }
    if (!canBlend(from, to)) return false;
    // Over three unit axes, the cross products sum to 2 sin θ along the axis of the turn, and the dot products to 1 + 2 cos θ.
    let trace = 0;
    vec3.zero(axisOfTurn);
    for (let at = 0; at < 12; at += 4) {
      for (let part = 0; part < 3; part++) {
        axisThen[part] = from[at + part];
        axisNow[part] = to[at + part];
      }
      vec3.normalize(axisThen, axisThen);
      vec3.normalize(axisNow, axisNow);
      trace += vec3.dot(axisThen, axisNow);
      vec3.add(axisOfTurn, axisOfTurn, vec3.cross(axisThen, axisThen, axisNow));
    }
    const length = vec3.length(axisOfTurn);
    const angle = Math.atan2(length, trace - 1);
    // What mostly grows goes along a line.
    if (angle < SMALL_TURN / 2 || length === 0) return true;
    for (let part = 0; part < 3; part++) this.texels[16 * index + 4 * part + 3] = (axisOfTurn[part] * angle) / length;
    return true;
  }
}
