import { type mat4, quat, type ReadonlyMat4, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { between, validate, FINITE, numbers, OBJECT } from '../checks.js';
import { ZanzoError } from '../errors.js';
import { withOptions } from '../options.js';
import {
  blendTransforms,
  decompose,
  flips,
  getRotation,
  newTransform,
  POSITION,
  SCALE,
  setRotation,
  type Transform,
} from './transform.js';

export interface Pose {
  position?: ReadonlyVec3;
  rotation?: ReadonlyQuat;
  scale?: ReadonlyVec3;
  /** In place of the three above. */
  matrix?: ReadonlyMat4;
  /** The axis times radians a second, in the parent's space. Needed for more than half a turn between two poses. */
  angularVelocity?: ReadonlyVec3;
}

const OWNER = 'PoseHistory';
const SCHEMA = { fields: { seconds: [1, between(0, 60, 'seconds')] } } as const;
const CHECKS = {
  position: numbers(3, FINITE),
  rotation: numbers(4, FINITE),
  scale: numbers(3, FINITE),
  matrix: numbers(16, FINITE),
  angularVelocity: numbers(3, FINITE),
};
const PARTS = Object.keys(CHECKS) as (keyof Pose)[];
const ZERO: vec3 = [0, 0, 0];
const ONE: vec3 = [1, 1, 1];
const UNTURNED: quat = [0, 0, 0, 1];

class Key {
  readonly transform = newTransform();
  time = 0;
  readonly angularVelocity: vec3 = [0, 0, 0];

  get volume(): number {
    return this.transform[SCALE] * this.transform[SCALE + 1] * this.transform[SCALE + 2];
  }
}

const axis: vec3 = [0, 0, 0];
const spin: quat = [0, 0, 0, 1];
const rotation: quat = [0, 0, 0, 1];
const start = newTransform();
const end = newTransform();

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
    validate(OWNER, 'the pose', pose, OBJECT);
    for (const part of PARTS) if (pose[part] !== undefined) validate(OWNER, part, pose[part], CHECKS[part]);
    if (!(pose.position ?? pose.rotation ?? pose.scale ?? pose.matrix)) {
      throw new ZanzoError('bad-argument', `${OWNER}: the pose needs a position, a rotation, a scale or a matrix.`);
    }

    const records = this.#records;
    while (this.#count > 0 && records[this.#count - 1].time >= time) this.#count--;
    for (; this.#count > 1 && records[1].time < time - this.#seconds; this.#count--) records.push(records.shift()!);
    const record = (records[this.#count++] ??= new Key());
    record.time = time;
    vec3.copy(record.angularVelocity, pose.angularVelocity ?? ZERO);
    if (pose.matrix) return decompose(record.transform, pose.matrix);
    const { position = ZERO, rotation = UNTURNED, scale = ONE } = pose;
    setRotation(record.transform, rotation[0], rotation[1], rotation[2], rotation[3]);
    for (let part = 0; part < 3; part++) {
      record.transform[POSITION + part] = position[part];
      record.transform[SCALE + part] = scale[part];
    }
  }

  /** Call before recording a pose that the object did not travel to. All earlier times then give that pose. */
  teleport(): void {
    this.#count = 0;
  }

  /** The matrix at `time`. Before the oldest pose and after the newest, the object stands still. */
  matrixAt(out: mat4, time: number): mat4 {
    validate(OWNER, 'time', time, FINITE);
    if (this.#count === 0) throw new ZanzoError('bad-argument', `${OWNER}: record a pose before asking for one.`);
    const records = this.#records;
    let index = this.#count - 1;
    while (index > 0 && records[index - 1].time >= time) index--;
    const to = records[index];
    const from = records[Math.max(index - 1, 0)];
    if (index === 0 || time >= to.time || flips(to.volume, from.volume))
      return blendTransforms(out, to.transform, to.transform, 1);

    const share = (time - from.time) / (to.time - from.time);
    // Both ends are turned by the known spin to where it has them at `time`. What is left is less than half a turn.
    const speed = vec3.length(to.angularVelocity);
    vec3.normalize(axis, to.angularVelocity);
    turn(start, from, speed * (time - from.time));
    turn(end, to, speed * (time - to.time));
    return blendTransforms(out, start, end, share);
  }
}

function turn(out: Transform, { transform }: Key, angle: number): void {
  for (let part = 0; part < transform.length; part++) out[part] = transform[part];
  quat.multiply(rotation, quat.setAxisAngle(spin, axis, angle), getRotation(rotation, out));
  setRotation(out, rotation[0], rotation[1], rotation[2], rotation[3]);
}
