import fc from 'fast-check';
import { mat4, quat, vec3 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { perspective } from '../../src/depth/projection.ts';
import { MotionMeter, PoseHistory } from '../../src/index.ts';
import { range } from '../support/reference.js';

fc.configureGlobal({ seed: 1 });
const real = (min, max) => fc.double({ min, max, noNaN: true });
const expectClose = (actual, expected) =>
  [...actual].forEach((value, at) => expect(value).toBeCloseTo(expected[at], 4));

describe('MotionMeter', () => {
  const VIEWPORT = [0, 0, 200, 200];
  const FRAME = { time: 1, delta: 1 };
  const inPixels = new MotionMeter((out) => mat4.ortho(out, 0, 200, 0, 200, -1, 1));
  const square = (matrixAt) => ({ min: [-5, -5, 0], max: [5, 5, 0], matrixAt });
  const sliding = (from, speed) => square((out, time) => mat4.fromTranslation(out, [from + speed * time, 100, 0]));

  test('the fastest box sets the motion, and what is still or out of view sets none', () => {
    expect(inPixels.measure(FRAME, [sliding(20, 10), sliding(20, 67)], VIEWPORT).motion).toBeCloseTo(67);
    expect(inPixels.measure(FRAME, [sliding(20, 0), sliding(300, 900)], VIEWPORT).motion).toBe(0);
    expect(inPixels.measure(FRAME, [], VIEWPORT).bounds.slice(2)).toEqual([0, 0]);
  });

  test('a shorter shutter gives the same motion and tighter bounds', () => {
    const { motion, bounds } = inPixels.measure(FRAME, [sliding(20, 80)], VIEWPORT, {
      shutter: 0.25,
      exposure: null,
      phase: 'end',
    });
    expect(motion).toBeCloseTo(80);
    expect(bounds).toEqual([70, 90, 40, 20]);
  });

  test.each([1, 8])('a spoke that turns exactly %i times does not pass for still', (turns) => {
    const matrixAt = (out, time) =>
      mat4.rotateZ(out, mat4.fromTranslation(out, [100, 100, 0]), 2 * Math.PI * turns * time);
    const { motion, bounds } = inPixels.measure(FRAME, [{ min: [0, 0, 0], max: [50, 0, 0], matrixAt }], VIEWPORT);
    expect(motion / (2 * Math.PI * 50 * turns)).toBeCloseTo(1, 3);
    expect(Math.max(bounds[0], bounds[1])).toBeLessThan(50);
  });

  test('a bullet that crosses the view between two instants is found', () => {
    const { motion, bounds } = inPixels.measure(FRAME, [sliding(-3000, 10_000)], VIEWPORT);
    expect(motion).toBeCloseTo(10_000);
    expect([bounds[0], bounds[2]]).toEqual([0, 200]);
  });

  test.each([false, true])(
    'of a floor that passes under the camera, only the part in view counts (reversed %s)',
    (reversed) => {
      const meter = new MotionMeter((out, time) =>
        mat4.translate(out, perspective(reversed, out, Math.PI / 2, 1, 0.1, 1000), [0, -2, time]),
      );
      const { motion } = meter.measure(
        FRAME,
        [{ min: [-50, 0, -50], max: [50, 0, 50], matrixAt: mat4.identity }],
        VIEWPORT,
      );
      // The screen's bottom corners see the floor 2 ahead, where it flows at 100 px / 2 both down and out.
      expect(motion).toBeCloseTo(50 * Math.SQRT2, 0);
    },
  );

  test('the bounds hold every visible point of a box on a curved path, across the near plane too', () => {
    const camera = mat4.perspective([], 1, 1, 0.1, 100);
    const meter = new MotionMeter((out) => mat4.copy(out, camera));
    fc.assert(
      fc.property(real(-3, 3), real(-8, 1), real(-4, 4), real(-6, 6), (x, z, speed, spin) => {
        const matrixAt = (out, time) =>
          mat4.rotate(
            out,
            mat4.fromTranslation(out, [x + Math.sin(2 * time), 0.7, z + speed * time]),
            spin * time,
            [1, 2, 3],
          );
        const [left, bottom, width, height] = meter.measure(
          FRAME,
          [{ min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5], matrixAt }],
          VIEWPORT,
        ).bounds;
        const points = range(8 * 101, (index) => {
          const corner = [1, 2, 4].map((bit) => (index & bit ? 0.5 : -0.5));
          return vec3.transformMat4([], corner, mat4.multiply([], camera, matrixAt([], (index >> 3) / 100)));
        });
        const seen = points
          .filter((point) => point.every((value) => Math.abs(value) < 1))
          .map((point) => point.map((value) => 100 + 100 * value));
        expect(
          seen.filter(([px, py]) => px < left || px > left + width || py < bottom || py > bottom + height),
        ).toEqual([]);
      }),
    );
  });

  test('a matrix with a NaN is refused', () => {
    expect(() => inPixels.measure(FRAME, [sliding(NaN, 1)], VIEWPORT)).toThrow(/not finite/);
  });
});

describe('PoseHistory', () => {
  const aboutZ = (angle) => quat.setAxisAngle([], [0, 0, 1], angle);
  const tipAt = (history, time) => vec3.transformMat4([], [1, 0, 0], history.matrixAt([], time));

  test('positions and scales go along lines, rotations along arcs, and the ends hold', () => {
    const history = new PoseHistory({ seconds: 5 });
    history.record(1, { position: [0, 0, 0] });
    history.record(2, { position: [0, 0, 4], rotation: aboutZ(2), scale: [3, 3, 3] });
    history.record(4, { position: [0, 0, 8] });
    expectClose(tipAt(history, 1.5), [2 * Math.cos(1), 2 * Math.sin(1), 2]);
    expectClose(tipAt(history, 3.5), [1.5 * Math.cos(0.5), 1.5 * Math.sin(0.5), 7]);
    expectClose([...tipAt(history, 0), ...tipAt(history, 9)], [1, 0, 0, 1, 0, 8]);
  });

  test('a rough angular velocity finds any number of turns', () => {
    fc.assert(
      fc.property(real(-40, 40), real(-2, 2), real(0, 1), (angle, error, share) => {
        const history = new PoseHistory();
        history.record(0, { rotation: aboutZ(0.3) });
        history.record(0.5, { rotation: aboutZ(0.3 + angle), angularVelocity: [0, 0, 2 * (angle + error)] });
        expectClose(tipAt(history, share / 2), [Math.cos(0.3 + share * angle), Math.sin(0.3 + share * angle), 0]);
      }),
    );
  });

  test.each([[[2, 3, 4]], [[1, -2, 1]], [[0, 0, 0]]])('a matrix with scale %j comes back', (scale) => {
    const matrix = mat4.fromRotationTranslationScale([], quat.fromEuler([], 20, 50, 80), [1, 2, 3], scale);
    const history = new PoseHistory();
    history.record(0, { matrix });
    expectClose(history.matrixAt([], 0), matrix);
  });

  test('a matrix with any rotation comes back', () => {
    const history = new PoseHistory();
    fc.assert(
      fc.property(real(-180, 180), real(-180, 180), real(-180, 180), (x, y, z) => {
        const matrix = mat4.fromRotationTranslationScale([], quat.fromEuler([], x, y, z), [1, 2, 3], [0.5, 2, -3]);
        history.record(0, { matrix });
        expectClose(history.matrixAt([], 0), matrix);
      }),
    );
  });

  test('nothing is shown between the two ends of a teleport', () => {
    const history = new PoseHistory();
    history.record(0, { position: [0, 0, 0] });
    history.teleport();
    history.record(1, { position: [9, 0, 0] });
    expectClose(tipAt(history, 0.5), [10, 0, 0]);
  });

  test('it reaches back as far as asked and no further, and follows a rewind', () => {
    const history = new PoseHistory({ seconds: 2 });
    range(100, (time) => history.record(time, { position: [time, 0, 0] }));
    expectClose([tipAt(history, 97)[0], tipAt(history, 0)[0]], [98, 97]);
    history.record(98, { position: [0, 0, 0] });
    expectClose(tipAt(history, 99), [1, 0, 0]);
  });

  test('misuse is refused, and loses nothing', () => {
    const history = new PoseHistory();
    expect(() => history.matrixAt([], 0)).toThrow(/record a pose before/);
    history.record(1, { position: [1, 0, 0] });
    expect(() => history.record(0, { position: [NaN, 0, 0] })).toThrow(/position is \[NaN, 0, 0\]/);
    expect(() => history.record(0, mat4.create())).toThrow(/needs a position/);
    expectClose(tipAt(history, 1), [2, 0, 0]);
  });
});

test('a pose that is flipped does not pass through flat', () => {
  const history = new PoseHistory();
  history.record(0, { scale: [1, 1, 1] });
  history.record(0.5, { scale: [-1, 1, 1] });
  expect(history.matrixAt([], 0.25)[0]).toBe(-1);
});
