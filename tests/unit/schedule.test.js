import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withOptions } from '../../src/options.ts';
import { FramePlanner } from '../../src/plan/frame-planner.ts';
import { PLAN_SCHEMA } from '../../src/plan/settings.ts';
import { OFFERS, STILL } from '../support/game-loop.js';
import { range } from '../support/reference.js';

fc.configureGlobal({ seed: 1 });

/** One frame whose delta is 1, with a budget for `affordable` plain draws. `offsets` are in the order of drawing. */
function plan(options, movers, affordable = Infinity, facts = {}) {
  const settings = withOptions('test', PLAN_SCHEMA, { budget: affordable + 0.01, ...options });
  const motion = movers === undefined ? undefined : { ...STILL, movers };
  const frame = {
    time: 0,
    delta: 1,
    now: 0,
    motion,
    cut: false,
    methods: ['accumulate'],
    mostDraws: Infinity,
    pixels: 1,
  };
  const planner = new FramePlanner('test');
  // The planner leaves some room, so these draws are a little under a millisecond.
  range(3, () => planner.record({ method: 'accumulate', draws: 1, pixels: 1 }, 0.92, 0.92));
  const result = planner.plan(settings, { ...frame, ...facts });
  return { ...result, offsets: result.samples.map(({ time }) => time) };
}

test.each([
  [{}, undefined, Infinity, { count: 8, exposure: 0.5, limitedBy: null }],
  [{ minSubframes: 4 }, 0, Infinity, { count: 1, limitedBy: null }],
  [{}, 67, Infinity, { count: 17, exposure: 0.5, limitedBy: null }],
  [{ spacing: 4, shutter: 1 }, 67, Infinity, { count: 17 }],
  [{ minSubframes: 4 }, 1, Infinity, { count: 4 }],
  [{}, 512, Infinity, { count: 64, exposure: 0.25, limitedBy: 'maxSubframes' }],
  [{}, 80, 5, { count: 5, exposure: 0.125, limitedBy: 'budget' }],
  [{ minSubframes: 10 }, 80, 5, { count: 10, exposure: 0.25, limitedBy: 'budget' }],
  [{ keepShutter: true }, 80, 5, { count: 5, exposure: 0.5, limitedBy: 'budget' }],
  [{ exposure: 0.5 }, 80, 5, { count: 5, exposure: 0.5, limitedBy: 'budget' }],
  [{ subframes: 100 }, 0, 5, { count: 100, limitedBy: null }],
])('%j with motion %s and room for %s', (options, motion, affordable, expected) => {
  expect(plan(options, motion, affordable)).toMatchObject(expected);
});

const SMEARS = { methods: OFFERS.layers };
const LAYERED = { methods: ['smearMovers', 'accumulateMovers'] };

test.each([
  [{}, 500, 0.5, SMEARS, { method: 'smear', count: 1, exposure: 0.5, limitedBy: 'budget' }],
  [{ minSubframes: 3 }, 500, 0.5, SMEARS, { method: 'smear', count: 3, exposure: 0.5 }],
  [{ maxSubframes: 1 }, 500, Infinity, SMEARS, { count: 1, exposure: 0.5, limitedBy: 'maxSubframes' }],
  [{}, 500, Infinity, { ...SMEARS, mostDraws: 1 }, { count: 1, exposure: 0.5, limitedBy: 'memory' }],
  [{}, Infinity, Infinity, SMEARS, { count: 64, exposure: 0.5, limitedBy: 'maxSubframes' }],
  [{}, 4, Infinity, SMEARS, { method: 'accumulate', count: 1, limitedBy: null }],
  [{}, 4, Infinity, LAYERED, { method: 'accumulateMovers', count: 1 }],
  [{}, 80, Infinity, { ...SMEARS, cut: true }, { method: 'accumulate', count: 1, exposure: 0, limitedBy: 'cut' }],
  [{}, 80, Infinity, { delta: -1 }, { count: 20, exposure: -0.5 }],
  [{ exposure: 0.1 }, 80, Infinity, { delta: 0 }, { count: 8, exposure: 0.1 }],
  [{ subframes: 3 }, 0, 1, SMEARS, { method: 'smear', count: 3, budget: Infinity }],
  [{ subframes: 3, shutter: 0 }, 80, 1, LAYERED, { method: 'accumulateMovers', count: 1 }],
  [{ subframes: 3 }, 80, 1, { mostDraws: 1 }, { count: 1, limitedBy: 'memory' }],
])('%j with motion %s, room for %s and %j', (options, motion, affordable, facts, expected) => {
  expect(plan(options, motion, affordable, facts)).toMatchObject(expected);
});

test('smeared samples stand in the middle of their slices, and the whole in the middle of the exposure', () => {
  const { samples, whole } = plan({ subframes: 2, shutter: 1, curve: (position) => position }, 80, 1, SMEARS);
  expect(samples).toMatchObject([
    { before: -1, time: -0.75, after: -0.5, weight: 0.25 },
    { before: -0.5, time: -0.25, after: 0, weight: 0.75 },
  ]);
  expect(whole).toMatchObject({ before: -1, time: -0.5, after: 0, weight: 1, weightSlope: 1 });
});

test.each(['end', 'start'])(
  'with phase %s the frame itself is first, and every beginning fills the shutter evenly',
  (phase) => {
    for (let count = 1; count <= 64; count++) {
      const { offsets } = plan({ phase, shutter: 1 }, 2 * count);
      expect(Math.abs(offsets[0])).toBe(0);
      expect(new Set(offsets).size).toBe(count);
      for (let drawn = 1; drawn <= count; drawn++) {
        const places = [
          ...offsets
            .slice(0, drawn)
            .map(Math.abs)
            .sort((a, b) => a - b),
          1,
        ];
        const widestGap = Math.max(...range(drawn, (index) => places[index + 1] - places[index]));
        expect(widestGap).toBeLessThanOrEqual(2 / drawn + 1 / count);
      }
    }
  },
);

test("the smear's centre moves by at most a pixel from one count to the next", () => {
  const kinds = fc.constantFrom({}, { keepShutter: true }, { exposure: 0.7 });
  const phases = fc.constantFrom('end', 'center', 'start');
  fc.assert(
    fc.property(
      kinds,
      phases,
      fc.integer({ min: 1, max: 900 }),
      fc.integer({ min: 2, max: 63 }),
      (kind, phase, motion, count) => {
        const [fewer, more] = [count, count + 1].map((affordable) => {
          const { offsets } = plan({ ...kind, phase }, motion, affordable);
          return (motion * offsets.reduce((sum, offset) => sum + offset)) / offsets.length;
        });
        expect(Math.abs(more - fewer)).toBeLessThanOrEqual(1 + 1e-9);
      },
    ),
    { numRuns: 500 },
  );
});

test('a budget in seconds, and a minimum above the maximum, are refused', () => {
  expect(() => plan({ budget: 0.008 })).toThrow(/budget is 0.008.*milliseconds/);
  expect(() => plan({ minSubframes: 100 })).toThrow(/minSubframes is 100, above maxSubframes, 64/);
});
