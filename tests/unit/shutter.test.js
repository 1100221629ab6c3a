import fc from 'fast-check';
import { mat4, vec3 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { applyJitter, subframeTimes } from '../../src/index.ts';
import { FrameClock } from '../../src/time/frame-clock.ts';
import { jitterPattern } from '../../src/time/jitter.ts';
import { fillWeights } from '../../src/time/weights.ts';
import { range, worstDifference } from '../support/reference.js';

describe('subframeTimes', () => {
  test.each([
    [{ shutter: 1 }, [1.25, 1.5, 1.75, 2]],
    [{ shutter: 0.5 }, [1.625, 1.75, 1.875, 2]],
    [{}, [1.625, 1.75, 1.875, 2]],
    [{ shutter: 1, phase: 'center' }, [1.625, 1.875, 2.125, 2.375]],
    [{ shutter: 1, phase: 'start' }, [2, 2.25, 2.5, 2.75]],
    [{ exposure: 2, delta: 0.01 }, [0.5, 1, 1.5, 2]],
    [{ shutter: 1, delta: -1 }, [2.75, 2.5, 2.25, 2]],
    [{ shutter: 0 }, [2]],
    [{ delta: 0 }, [2]],
    ...['end', 'center', 'start'].map((phase) => [{ subframes: 1, phase }, [2]]),
  ])('%j', (options, times) => {
    expect(subframeTimes({ time: 2, delta: 1, subframes: 4, ...options })).toEqual(times);
  });

  test('the last of 1024 is the frame itself, to the bit', () => {
    const times = subframeTimes({ time: 0.1, delta: 1 / 60, subframes: 1024 });
    expect(times).toHaveLength(1024);
    expect(times.at(-1)).toBe(0.1);
  });

  test.each([
    [{ shutter: 180 }, /shutter is 180\. It must be a number from 0 to 1/],
    [{ shutter: '0.5' }, /shutter is '0.5'/],
    [{ subframes: 1025 }, /subframes is 1025.*1 to 1024, or 'auto'/],
    [{ subframes: 2.5 }, /subframes is 2.5/],
    [{ subFrames: 4 }, /subFrames \(4\) is no option.*'subframes'/],
    [{ phase: 'centre' }, /phase is 'centre'.*'center'/],
    [{ exposure: 16.7 }, /exposure is 16.7.*seconds/],
    [{ shutter: 0.5, exposure: 0.01 }, /only one/],
    [{ curve: () => -1 }, /curve\(0.0625\) is -1/],
    [{ curve: () => 0 }, /curve is 0 at all 8/],
    [{ time: NaN }, /time is NaN/],
    [{ delta: undefined }, /delta is undefined/],
  ])('refuses %j', (options, message) => {
    expect(() => subframeTimes({ time: 2, delta: 1, ...options })).toThrow(message);
  });
});

test.each([
  ['box', [1, 1, 1, 1]],
  ['triangle', [1, 3, 3, 1]],
  [(position) => 10 * position, [1, 3, 5, 7]],
])('the weights of the curve %s', (curve, shape) => {
  const weights = [];
  fillWeights('test', weights, curve, 4);
  const total = shape.reduce((sum, weight) => sum + weight);
  expect(weights).toEqual(shape.map((weight) => weight / total));
});

test('a delta that is left out starts at 0, is capped, and ignores a jump back; a given one is kept', () => {
  const clock = new FrameClock('test');
  const frames = [{ time: 5 }, { time: 5.0625 }, { time: 9 }, { time: 1 }, { time: 1, delta: 3 }, { time: 1.03125 }];
  expect(frames.map((frame) => clock.advance(frame))).toEqual([0, 0.0625, 0.1, 0, 3, 0.03125]);
  clock.reset();
  expect(clock.advance({ time: 1.0625 })).toBe(0);
});

test.each([
  ['time in milliseconds', (frame) => ({ time: 16.7 * frame }), 16, /time advances by 16.* as milliseconds do/],
  ['delta in milliseconds', (frame) => ({ time: frame / 60, delta: 16.7 }), 18, /delta is 16.7 while.*in seconds/],
  ['delta in frames', (frame) => ({ time: frame / 144, delta: 60 / 144 }), 7, /delta is 0.41.* while.*in seconds/],
  ['delta in frames, and two views', (view) => ({ time: (view >> 1) / 60, delta: 1 }), 8, /delta is 1 while/],
  ['a game at 1000×', (frame) => ({ time: 16.7 * frame, delta: 16.7 }), 16.7, false],
  ['slow motion with the real delta', (frame) => ({ time: frame / 6000, delta: 1 / 60 }), 16, false],
  ['a time lapse', (frame) => ({ time: 60 * frame, delta: 60 }), 16, false],
  ['frames as the unit of time', (frame) => ({ time: frame, delta: 1 }), 1, false],
])('milliseconds are told from seconds: %s', (_, frameAt, wallStep, refused) => {
  const clock = new FrameClock('test');
  const play = () => range(30, (frame) => clock.advance(frameAt(frame), wallStep * frame));
  if (refused) expect(play).toThrow(refused);
  else expect(play()).toHaveLength(30);
});

test('for any settings, sub-frames are evenly spaced within the exposure, and weights sum to 1', () => {
  const real = (min, max) => fc.double({ min, max, noNaN: true });
  const phases = fc.constantFrom(['end', -1], ['center', -0.5], ['start', 0]);
  fc.assert(
    fc.property(
      real(-100, 100),
      real(0.001, 1),
      real(0.01, 1),
      fc.integer({ min: 1, max: 1024 }),
      phases,
      (time, delta, shutter, subframes, [phase, opening]) => {
        const shares = subframeTimes({ time, delta, shutter, subframes, phase }).map(
          (at) => (at - time) / (delta * shutter) - opening,
        );
        expect(Math.min(shares[0], 1 - shares.at(-1))).toBeGreaterThan(-1e-6);
        expect(
          worstDifference(
            shares,
            range(subframes, (index) => shares[0] + index / subframes),
          ),
        ).toBeLessThan(1e-6);
        const weights = [];
        fillWeights('test', weights, 'triangle', subframes);
        expect(weights.reduce((sum, weight) => sum + weight)).toBeCloseTo(1, 9);
      },
    ),
    { seed: 1 },
  );
});

describe('jitter', () => {
  test.each([1, 2, 4, 8, 64])('%i offsets fill each axis evenly', (count) => {
    for (const axis of [0, 1]) {
      const offsets = range(count, (index) => jitterPattern(count)[2 * index + axis]).sort((a, b) => a - b);
      expect(offsets).toEqual(range(count, (rank) => (rank + 0.5) / count - 0.5));
    }
  });

  test.each([
    ['perspective', mat4.perspective([], 1, 2, 0.1, 100)],
    ['orthographic', mat4.ortho([], -4, 4, -2, 2, 0.1, 100)],
  ])('applyJitter moves a %s picture by that many pixels', (_, projection) => {
    const jittered = applyJitter([], projection, { jitter: [0.25, -0.5], width: 200, height: 100 });
    const [before, after] = [projection, jittered].map((matrix) => vec3.transformMat4([], [1, 1, -7], matrix));
    expect((after[0] - before[0]) * 100).toBeCloseTo(0.25);
    expect((after[1] - before[1]) * 50).toBeCloseTo(-0.5);
    expect(after[2]).toBe(before[2]);
  });
});
