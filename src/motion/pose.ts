import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3 } from 'gl-matrix';

const spin: quat = [0, 0, 0, 1];
const arrival: quat = [0, 0, 0, 1];
const axis: vec3 = [0, 0, 0];

/**
 * The rotation at `share` of the way from `from` to `to`. `turn` is about how far it really turned, as an axis times
 * radians, which tells the whole turns that the two ends cannot show.
 */
export function turnBetween(out: quat, from: ReadonlyQuat, to: ReadonlyQuat, turn: ReadonlyVec3, share: number): quat {
  const angle = vec3.length(turn);
  if (angle === 0) return quat.normalize(out, quat.slerp(out, from, to, share));
  vec3.scale(axis, turn, 1 / angle);
  // With the known turn taken out of `to`, the shortest arc to it is the right one.
  quat.multiply(arrival, quat.setAxisAngle(spin, axis, -angle), to);
  quat.slerp(arrival, from, arrival, share);
  return quat.normalize(out, quat.multiply(out, quat.setAxisAngle(spin, axis, angle * share), arrival));
}
