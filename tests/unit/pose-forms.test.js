import fc from 'fast-check';
import { mat4, quat } from 'gl-matrix';
import { Euler, Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { PoseHistory } from '../../src/index.ts';

fc.configureGlobal({ seed: 1 });
const real = (min, max) => fc.double({ min, max, noNaN: true });
const closeTo = (values) => [...values].map((value) => expect.closeTo(value, 4));
const flat = () => ({ position: { x: 0, y: 0 }, rotation: 0, scale: { x: 0, y: 0 } });

function historyOf(...poses) {
  const history = new PoseHistory({ seconds: 5 });
  poses.forEach((pose, time) => history.record(time, pose));
  return history;
}

test('a 2D pose comes back as one, and as a matrix in the plane', () => {
  const history = historyOf(
    { position: { x: 10, y: 20 }, rotation: 0, scale: { x: -1, y: 1 } },
    { position: [30, 0], rotation: 2, scale: [-3, 5] },
  );
  expect(history.poseAt(flat(), 0.5)).toEqual({ position: { x: 20, y: 10 }, rotation: 1, scale: { x: -2, y: 3 } });
  const expected = mat4.fromRotationTranslationScale([], quat.setAxisAngle([], [0, 0, 1], 1), [20, 10, 0], [-2, 3, 1]);
  expect(history.matrixAt([], 0.5)).toEqual(closeTo(expected));
});

test('only the parts that `out` has are written, and a number scales every axis', () => {
  const history = historyOf({ position: [0, 0, 0], scale: 1 }, { position: [2, 4, 6], scale: 3 });
  expect(history.poseAt({ position: [0, 0], scale: 0 }, 0.5)).toEqual({ position: [1, 2], scale: 2 });
  expect(history.poseAt({ scale: [0, 0, 0] }, 0.5)).toEqual({ scale: [2, 2, 2] });
});

test('an angle that wraps takes the short way, and one that counts turns comes back exactly', () => {
  expect(historyOf({ rotation: 3 }, { rotation: -3 }).poseAt(flat(), 0.5).rotation).toBeCloseTo(-Math.PI, 9);
  expect(historyOf({ rotation: 99.7 }, { rotation: 100.1 }).poseAt(flat(), 1).rotation).toBe(100.1);
});

test('in 2D, a rough angular velocity finds any number of turns, for the angle and the matrix alike', () => {
  fc.assert(
    fc.property(real(-40, 40), real(-2, 2), real(0, 1), (step, error, share) => {
      const wrapped = Math.atan2(Math.sin(step), Math.cos(step));
      const history = historyOf({ rotation: 0 }, { rotation: wrapped, angularVelocity: step + error });
      const { rotation } = history.poseAt(flat(), share);
      const tip = closeTo([Math.cos(share * step), Math.sin(share * step)]);
      expect([Math.cos(rotation), Math.sin(rotation)]).toEqual(tip);
      expect(history.matrixAt([], share).slice(0, 2)).toEqual(tip);
    }),
  );
});

test("an engine's vectors go in and come out, and agree with its own interpolation and with the matrix", () => {
  const angles = fc.tuple(real(-1, 1), real(-1, 1), real(-1, 1));
  fc.assert(
    fc.property(angles, angles, real(0, 1), (first, second, share) => {
      const [from, to] = [first, second].map((values) => ({
        position: new Vector3(...values),
        rotation: new Quaternion().setFromEuler(new Euler(...values)),
        scale: new Vector3(...values).addScalar(2),
      }));
      const history = historyOf(from, to);
      const out = { position: new Vector3(), rotation: new Quaternion(), scale: new Vector3() };
      const [position, rotation, scale] = Object.values(history.poseAt(out, share)).map((part) => part.toArray());
      expect(position).toEqual(closeTo(from.position.lerp(to.position, share)));
      expect(scale).toEqual(closeTo(from.scale.lerp(to.scale, share)));
      expect(out.rotation.angleTo(from.rotation.slerp(to.rotation, share))).toBeLessThan(0.002);
      const matrix = mat4.fromRotationTranslationScale([], rotation, position, scale);
      expect(history.matrixAt([], share)).toEqual(closeTo(matrix));
    }),
  );
});

test('a recorded matrix comes back in parts, into new buffers', () => {
  const turned = quat.setAxisAngle([], [0, 0, 1], 0.5);
  const history = historyOf({ matrix: mat4.fromRotationTranslationScale([], turned, [1, 2, 3], [4, 5, 6]) });
  const out = { position: new Float32Array(3), rotation: new Float32Array(4), scale: new Float32Array(3) };
  const parts = Object.values(history.poseAt(out, 0)).flatMap((part) => [...part]);
  expect(parts).toEqual(closeTo([1, 2, 3, ...turned, 4, 5, 6]));
  expect(history.poseAt(flat(), 0).rotation).toBeCloseTo(0.5, 6);
});

test.each([
  [{ rotation: new Euler(1, 2, 3) }, /rotation is .* a quaternion/],
  [{ rotation: [0, 0, 0, 0] }, /not all zeros/],
  [{ position: { x: 1 } }, /position is/],
  [{ position: { x: 1, y: 2, z: NaN } }, /position is/],
  [{ position: [1, 2, 3, 4] }, /position is/],
  [{ position: null }, /position is null/],
  [{ scale: '2' }, /scale is '2'/],
  [{ x: 1, y: 2 }, /needs a position/],
  [{ angularVelocity: 1 }, /needs a position/],
])('the pose %j is refused, and nothing is lost', (pose, message) => {
  const history = historyOf({ position: [0, 0] }, { position: [2, 0] });
  expect(() => history.record(0, pose)).toThrow(message);
  expect(history.poseAt(flat(), 0.5).position.x).toBe(1);
});

test('`poseAt` refuses an object with nothing to write to, and swapped arguments', () => {
  const history = historyOf({ position: [0, 0] });
  expect(() => history.poseAt({}, 0)).toThrow(/out needs a position, a rotation or a scale/);
  expect(() => history.poseAt(0, flat())).toThrow(/out is 0/);
});
