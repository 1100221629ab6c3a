import fc from 'fast-check';
import { mat4, vec3, vec4 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { DistanceSort } from '../../src/depth/distance-sort.ts';
import { frustumPlanes, pickRay, project, unproject } from '../../src/depth/picking.ts';
import { frustum, ortho, perspective } from '../../src/depth/projection.ts';
import { mirrored } from '../../src/depth/mirror.ts';
import { depthAdvice, depthStep, fightDistance, safeGap } from '../../src/index.ts';
import { range } from '../support/reference.js';

fc.configureGlobal({ seed: 1 });
const real = (min, max) => fc.double({ min, max, noNaN: true });
const expectClose = (actual, expected, digits = 6) =>
  [...actual].forEach((value, at) => expect(value).toBeCloseTo(expected[at], digits));

const VIEWPORT = [10, 20, 640, 360];
const VIEW = mat4.lookAt([], [3, 2, 5], [0, 1, 0], [0, 1, 0]);
const CAMERAS = {
  finite: (reversed) => perspective(reversed, [], 1, 2, 0.5, 100),
  infinite: (reversed) => perspective(reversed, [], 1, 2, 0.5, Infinity),
  'off-centre': (reversed) => frustum(reversed, [], -0.1, 0.6, -0.3, 0.2, 0.5, 100),
  orthographic: (reversed) => ortho(reversed, [], -9, 7, -4, 5, 0.5, 100),
};

test("standard projections are gl-matrix's", () => {
  expectClose(CAMERAS.finite(false), mat4.perspective([], 1, 2, 0.5, 100));
  expectClose(CAMERAS.infinite(false), mat4.perspective([], 1, 2, 0.5, Infinity));
  expectClose(CAMERAS['off-centre'](false), mat4.frustum([], -0.1, 0.6, -0.3, 0.2, 0.5, 100));
});

test('a reversed 32-bit matrix keeps the digits of a distant far plane', () => {
  expect(perspective(true, mat4.create(), 1, 1, 0.1, 1e9)[10] / 1e-10).toBeCloseTo(1, 5);
});

describe.each(Object.entries(CAMERAS))('%s', (name, camera) => {
  const far = name === 'infinite' ? 1e12 : 100;
  const [standard, reversed] = [false, true].map((flag) => ({ flag, matrix: mat4.multiply([], camera(flag), VIEW) }));
  const points = fc.tuple(real(-60, 60), real(-60, 60), real(-120, 20));

  test('reversed depth is 1 at near and 0 at far', () => {
    expectClose(
      [0.5, far].map((distance) => vec3.transformMat4([], [0, 0, -distance], camera(true))[2]),
      [1, 0],
    );
  });

  test('picking gives the same answers in both conventions, and the ray hits its point', () => {
    fc.assert(
      fc.property(points, (point) => {
        fc.pre(vec3.transformMat4([], point, VIEW)[2] < -1);
        const [first, second] = [standard, reversed].map(({ flag, matrix }) => {
          const window = project(flag, [], point, matrix, VIEWPORT);
          expectClose(unproject(flag, [], window, matrix, VIEWPORT), point);
          const { origin, direction } = pickRay(flag, { origin: [], direction: [] }, window, matrix, VIEWPORT);
          expectClose(vec3.scaleAndAdd([], origin, direction, vec3.distance(origin, point)), point);
          return window;
        });
        expectClose(first, [second[0], second[1], 1 - second[2]]);
      }),
    );
  });

  test('frustum planes are the same in both, and hold what is in view', () => {
    const [first, second] = [standard, reversed].map(({ flag, matrix }) => frustumPlanes(flag, [], matrix));
    first.forEach((plane, index) => expectClose(plane, second[index], 4));
    fc.assert(
      fc.property(points, (point) => {
        const [x, y, z, w] = vec4.transformMat4([], [...point, 1], standard.matrix);
        const margin = Math.min(...second.map((plane) => vec3.dot(plane, point) + plane[3]));
        fc.pre(Math.abs(margin) > 1e-3);
        expect(margin > 0).toBe([x, y, z].every((value) => Math.abs(value) <= w));
      }),
    );
  });
});

test.each([
  [() => perspective(true, [], 60, 1, 0.1, 10), /fovY is 60.*radians/],
  [() => perspective(true, [], 1, 1, 0, 10), /near is 0/],
  [() => perspective(true, [], 1, 1, 10, 0.1), /near is 10 and far is 0.1/],
  [() => ortho(true, [], 0, 1, 0, 1, 0, Infinity), /orthographic view is Infinity/],
  [() => depthStep({ near: 0.1 }), /distance is undefined/],
  [() => depthStep({ near: 0.1, far: 10, distance: 11 }), /distance is 11/],
  [() => fightDistance({ near: 0.1, gap: -1, cameraHeight: 1 }), /gap is -1/],
  [() => safeGap({ near: 0.1, distance: 5, fromat: 'depth16' }), /fromat/],
])('refuses %s', (call, message) => expect(call).toThrow(message));

test('mirroring swaps less and greater, and keeps the rest', () => {
  expect(range(8, (index) => mirrored(0x200 + index) - 0x200)).toEqual([0, 4, 2, 6, 1, 5, 3, 7]);
});

describe('precision', () => {
  const camera = { near: 0.1, far: 1000 };
  const floors = { ...camera, gap: 0.0001, cameraHeight: 3 };

  test('the step at 500 m is 15 cm, whether floats or reversing are used alone', () => {
    for (const setup of [{}, { format: 'depth32f' }, { mode: 'clip-control', format: 'depth24' }]) {
      expect(depthStep({ ...camera, ...setup, distance: 500 })).toBeCloseTo(0.149, 3);
    }
    expect(depthStep({ ...camera, format: 'depth16', distance: 500 })).toBeCloseTo(38.1, 1);
  });

  test('with both, it is the distance to the next 32-bit float', () => {
    fc.assert(
      fc.property(real(0.11, 1e6), (distance) => {
        const floats = Float32Array.of(0.1 / distance, 0.1 / distance);
        new Uint32Array(floats.buffer)[1]--;
        const step = 0.1 / floats[1] - 0.1 / floats[0];
        expect(depthStep({ near: 0.1, mode: 'frag-depth', distance }) / step).toBeCloseTo(1, 3);
      }),
    );
  });

  test('floors 0.1 mm apart, seen from 3 m, fight from 56 m on; reversed, never', () => {
    expect(fightDistance(floors)).toBeCloseTo(56, 0);
    expect(fightDistance({ ...floors, mode: 'clip-control' })).toBe(Infinity);
    expect(fightDistance({ ...floors, mode: 'clip-control', gap: 0 })).toBe(0.1);
  });

  test('a safe gap puts the fight at twice the distance', () => {
    const gap = safeGap({ ...camera, distance: 200, cameraHeight: 3 });
    expect(fightDistance({ ...floors, gap })).toBeCloseTo(400, 3);
    expect(safeGap({ ...camera, distance: 500 })).toBeCloseTo(0.298, 3);
  });

  test('advice names the least cure, and its numbers work', () => {
    const advice = depthAdvice({ ...floors, viewDistance: 300 });
    expect(advice.cure).toBe('reversed-z');
    expect(advice.message).toMatch(/fight from 56 on.*near out to 1\.1.*gap to 0\.0011/);
    for (const change of [{ near: advice.near }, { gap: advice.gap }]) {
      expect(depthAdvice({ ...floors, ...change, viewDistance: 300 }).cure).toBe('none');
    }
    expect(depthAdvice({ ...floors, gap: 0, viewDistance: 300 }).cure).toBe('bias');
  });
});

test('the distance sort agrees with a stable sort, in both directions', () => {
  const sort = new DistanceSort();
  const distances = fc.array(fc.oneof(fc.float({ noNaN: true, noDefaultInfinity: true }), fc.constantFrom(0, -0, 1)));
  fc.assert(
    fc.property(distances, fc.constantFrom(1, -1), (list, direction) => {
      sort.sort(list, Number, direction);
      const expected = range(list.length).sort((a, b) => direction * (list[a] - list[b]));
      expect(range(list.length, (rank) => sort.indexAt(rank))).toEqual(expected);
    }),
  );
  expect(() => sort.sort([1, NaN], Number, 1)).toThrow(/a distance is NaN/);
});
