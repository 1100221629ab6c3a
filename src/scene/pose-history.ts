import { type mat4, quat, type ReadonlyMat4, vec3 } from 'gl-matrix';
import { between, type Check, either, validate, FINITE, numbers, OBJECT } from '../checks.js';
import { ZanzoError } from '../errors.js';
import { withOptions } from '../options.js';
import {
  blendTransforms,
  decompose,
  flips,
  getRotation,
  newTransform,
  POSITION,
  ROTATION,
  SCALE,
  setRotation,
  type Transform,
} from './transform.js';
import {
  componentOf,
  NONZERO_QUATERNION,
  QUATERNION,
  type Quaternion,
  setComponent,
  VECTOR,
  type Vector,
} from './vectors.js';

/** What `poseAt` fills in: the parts that the object has, each in the form that it has. */
export interface PoseParts {
  position?: Vector;
  /** A quaternion or, in 2D, an angle in radians. */
  rotation?: Quaternion | number;
  /** A number scales all axes alike. */
  scale?: Vector | number;
}

export interface Pose extends PoseParts {
  /** In place of a position, a rotation and a scale. */
  matrix?: ReadonlyMat4;
  /**
   * The axis times radians a second, in the parent's space, or in 2D radians a second. Needed for more than half a turn
   * between two poses.
   */
  angularVelocity?: Vector | number;
}

const OWNER = 'PoseHistory';
const SCHEMA = { fields: { seconds: [1, between(0, 60, 'seconds')] } } as const;
const CHECKS = {
  position: VECTOR,
  rotation: either(FINITE, NONZERO_QUATERNION),
  scale: either(FINITE, VECTOR),
  matrix: numbers(16, FINITE),
  angularVelocity: either(FINITE, VECTOR),
};
const OUT_CHECKS = { position: VECTOR, rotation: either(FINITE, QUATERNION), scale: CHECKS.scale };
const ORIGIN = [0, 0];
const TURN = 2 * Math.PI;

class Key {
  readonly transform = newTransform();
  time = 0;
  /** About z, with the whole turns that a quaternion forgets. */
  angle = 0;
  readonly angularVelocity: vec3 = [0, 0, 0];

  get volume(): number {
    return this.transform[SCALE] * this.transform[SCALE + 1] * this.transform[SCALE + 2];
  }

  set({ position = ORIGIN, rotation = 0, scale = 1, matrix, angularVelocity = 0 }: Pose): void {
    const { transform } = this;
    for (let axis = 0; axis < 3; axis++) {
      transform[POSITION + axis] = componentOf(position, axis) ?? 0;
      transform[SCALE + axis] = typeof scale === 'number' ? scale : (componentOf(scale, axis) ?? 1);
      this.angularVelocity[axis] = typeof angularVelocity === 'number' ? 0 : (componentOf(angularVelocity, axis) ?? 0);
    }
    if (typeof angularVelocity === 'number') this.angularVelocity[2] = angularVelocity;

    if (matrix) decompose(transform, matrix);
    else if (typeof rotation === 'number') setRotation(transform, 0, 0, Math.sin(rotation / 2), Math.cos(rotation / 2));
    else {
      for (let axis = 0; axis < 4; axis++) spin[axis] = componentOf(rotation, axis)!;
      setRotation(transform, spin[0], spin[1], spin[2], spin[3]);
    }
    const isAngle = !matrix && typeof rotation === 'number';
    this.angle = isAngle ? rotation : 2 * Math.atan2(transform[ROTATION + 2], transform[ROTATION + 3]);
  }
}

const axis: vec3 = [0, 0, 0];
const spin: quat = [0, 0, 0, 1];
const rotation: quat = [0, 0, 0, 1];
const start = newTransform();
const end = newTransform();
/** The recorded poses around the time that was last asked for, and how far that is from one to the other. */
const span = { from: new Key(), to: new Key(), share: 0.5 };

/** Lets a game that steps its state draw an object "at time t": record its pose at each step, and ask for any time. */
export class PoseHistory {
  readonly #seconds: number;
  /** Oldest first. Those past `#count` wait to be used again. */
  readonly #records: Key[] = [];
  #count = 0;

  /** `seconds` is how far back it reaches. Default 1. */
  constructor(options: { seconds?: number } = {}) {
    this.#seconds = withOptions<{ seconds: number }>(OWNER, SCHEMA, options).seconds;
  }

  /** A time that is not later than the last replaces the poses from there on, as after a rewind. */
  record(time: number, pose: Pose): void {
    validate(OWNER, 'time', time, FINITE);
    checkPose('the pose', pose, CHECKS);
    const records = this.#records;
    while (this.#count > 0 && records[this.#count - 1].time >= time) this.#count--;
    for (; this.#count > 1 && records[1].time < time - this.#seconds; this.#count--) records.push(records.shift()!);
    const record = (records[this.#count++] ??= new Key());
    record.time = time;
    record.set(pose);
  }

  /** Call before recording a pose that the object did not travel to. All earlier times then give that pose. */
  teleport(): void {
    this.#count = 0;
  }

  /** The matrix at `time`. Before the oldest pose and after the newest, the object stands still. */
  matrixAt(out: mat4, time: number): mat4 {
    this.#seek(time);
    return blendTransforms(out, start, end, span.share);
  }

  /** Writes the pose at `time` into the `position`, `rotation` and `scale` that `out` has, and keeps the form of each. */
  poseAt<Out extends PoseParts>(out: Out, time: number): Out {
    checkPose('out', out, OUT_CHECKS);
    this.#seek(time);
    const { position, rotation: turned, scale } = out;
    for (let axis = 0; axis < 3; axis++) {
      if (position) setComponent(position, axis, blended(POSITION + axis));
      if (typeof scale === 'object') setComponent(scale, axis, blended(SCALE + axis));
    }
    if (typeof scale === 'number') out.scale = blended(SCALE);
    if (typeof turned === 'number') out.rotation = blendedAngle();
    else if (turned) {
      quat.slerp(rotation, getRotation(rotation, start), getRotation(spin, end), span.share);
      for (let axis = 0; axis < 4; axis++) setComponent(turned, axis, rotation[axis]);
    }
    return out;
  }

  /** Sets `span`, and `start` and `end`, the transforms to blend. */
  #seek(time: number): void {
    validate(OWNER, 'time', time, FINITE);
    if (this.#count === 0) throw new ZanzoError('bad-argument', `${OWNER}: record a pose before asking for one.`);
    const records = this.#records;
    let index = this.#count - 1;
    while (index > 0 && records[index - 1].time >= time) index--;
    const to = (span.to = records[index]);
    const holds = index === 0 || time >= to.time || flips(to.volume, records[index - 1].volume);
    const from = (span.from = holds ? to : records[index - 1]);
    span.share = holds ? 1 : (time - from.time) / (to.time - from.time);

    // Both ends are turned by the known spin to where it has them at `time`. What is left is less than half a turn.
    const speed = holds ? 0 : vec3.length(to.angularVelocity);
    vec3.normalize(axis, to.angularVelocity);
    turn(start, from, speed * (time - from.time));
    turn(end, to, speed * (time - to.time));
  }
}

function checkPose(name: string, pose: Pose, checks: Partial<Record<keyof Pose, Check>>): void {
  validate(OWNER, name, pose, OBJECT);
  let empty = true;
  let part: keyof Pose;
  for (part in checks) {
    if (pose[part] === undefined) continue;
    validate(OWNER, part, pose[part], checks[part]!);
    empty &&= part === 'angularVelocity';
  }
  if (!empty) return;
  const needs = checks.matrix ? 'a rotation, a scale or a matrix' : 'a rotation or a scale';
  throw new ZanzoError('bad-argument', `${OWNER}: ${name} needs a position, ${needs}.`);
}

function blended(part: number): number {
  return start[part] + span.share * (end[part] - start[part]);
}

/** It ends at the very angle that was recorded, so a game that counts turns keeps its count. */
function blendedAngle(): number {
  const { from, to, share } = span;
  const step = to.angle - from.angle;
  const turnsMissed = Math.round((to.angularVelocity[2] * (to.time - from.time) - step) / TURN);
  return to.angle - (1 - share) * (step + TURN * turnsMissed);
}

function turn(out: Transform, { transform }: Key, angle: number): void {
  for (let part = 0; part < transform.length; part++) out[part] = transform[part];
  quat.multiply(rotation, quat.setAxisAngle(spin, axis, angle), getRotation(rotation, out));
  setRotation(out, rotation[0], rotation[1], rotation[2], rotation[3]);
}
