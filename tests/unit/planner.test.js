import { describe, expect, test } from 'vitest';
import { between, meanOf, MOTIONS, OFFERS, play, rateOf, STILL, switches, TIMERS } from '../support/game-loop.js';

const SPACING = 2;
const RAW = { methods: OFFERS['no vectors'] };
const plansOf = (log) => [...new Set(log.map(({ method, count }) => `${method} × ${count}`))];
const largest = (log, key) => Math.max(...log.map((frame) => frame[key]));
const shortestGap = (times) => Math.min(...times.slice(1).map((time, index) => time - times[index]));

const EVENTS = {
  nothing: () => {},
  hitches: (_, frame) => frame % 170 > 167 && { hitch: 80 },
  rests: (seconds) => seconds % 7 > 5.5 && { motion: null },
  resizes: (_, frame) => ({ pixels: 2e6 + 2000 * (frame % 50) }),
};

describe.each(Object.keys(TIMERS))('the default budget, with %s', (timer) => {
  // A 16 ms clock cannot time a frame, so there the planner learns by trials, which drop frames and are taken back.
  const coarse = timer === '16 ms clock';

  test.each(Object.keys(OFFERS))('and %s, keeps the frame rate, the streak and the method', (offer) => {
    let turn = Object.keys(TIMERS).indexOf(timer);
    for (const hertz of [60, 120, 144]) {
      for (const scene of [1, 2.5, 4, 9, 14]) {
        const event = Object.keys(EVENTS)[turn++ % 4];
        const motion = turn % 2 ? MOTIONS.glass : MOTIONS.figures;
        const noise = turn % 3 ? 0.3 : 0.05;
        const setup = { timer: TIMERS[timer], methods: OFFERS[offer], hertz, scene, noise, motion, seconds: 25 };
        const log = play(setup, EVENTS[event]);
        const cell = `${scene} ms at ${hertz} Hz, noise ${noise}, ${event}`;
        expect(rateOf(log, setup, EVENTS[event]), cell).toBeGreaterThanOrEqual(0.97);
        expect(plansOf(log.slice(0, 4)), cell).toEqual([`${OFFERS[offer][0]} × 1`]);
        if (offer === 'no vectors') continue;
        expect(
          log.every(({ streak, error, floorError }) => streak === 1 && error <= Math.max(floorError, SPACING)),
          cell,
        ).toBe(true);
        const changes = switches(between(log, 1));
        if (coarse || event === 'rests') expect(changes.length, cell).toBeLessThanOrEqual(4);
        else expect(shortestGap(changes), cell).toBeGreaterThanOrEqual(5);
      }
    }
  });

  test('buys redraws where there is room', () => {
    const late = between(play({ timer: TIMERS[timer], scene: 3, noise: 0.1, seconds: 12 }), 2);
    expect(meanOf(late, 'error')).toBeLessThan(0.5 * meanOf(late, 'floorError'));
  });
});

describe('the default budget', () => {
  test.each(['queries', 'fences'])('gives a 4 ms scene without vectors three draws at 60 Hz, by %s', (timer) => {
    const log = play({ ...RAW, timer: TIMERS[timer], noise: 0.03, seconds: 6 });
    expect(plansOf(between(log, 0.4))).toEqual(['accumulate × 3']);
  });

  test('does not keep a fast GPU busy for nothing', () => {
    const fast = { scene: 0.5, effects: 0.5, seconds: 3 };
    const plansUnderPan = (world) => plansOf(between(play({ ...fast, motion: { ...STILL, world } }), 0.5));
    // One smear covers a streak of six spacings, which is a pan of 24 px. These pans vary by 30%.
    expect([18, 30].map(plansUnderPan)).toEqual([['smear × 1'], ['smear × 2']]);
    const log = between(play({ ...fast, motion: MOTIONS.figures }), 0.5);
    expect(largest(log, 'error')).toBeLessThanOrEqual(SPACING);
    // The figures' shadows take ten draws to meet the spacing, which leaves half of the frame idle.
    expect(largest(log, 'count')).toBeLessThanOrEqual(10);
    expect(largest(log, 'cost')).toBeLessThan(8.4);
  });

  test.each([
    ['is capped at 30 fps', { cap: 33 }, 2.5],
    ['is slow for its own reasons', { other: 22, noise: 0.05 }, 1.5],
    ['drops frames for its own reasons', { other: 12, noise: 0.3 }, 1],
    ['leaves little room', { other: 6, noise: 0.05 }, 1.5],
    ['draws two views a frame', { views: 2, scene: 2, noise: 0.1 }, 2.5],
    ['has two passes', { passes: 2, scene: 2, noise: 0.1 }, 1.5],
    ['spends most of a draw on its movers', { methods: OFFERS.layers, scene: 9, moverShare: 0.9 }, 1],
  ])('suits a game that %s', (_, game, draws) => {
    const setup = { ...RAW, ...game, seconds: 60 };
    const log = play(setup);
    expect(rateOf(log, setup)).toBeGreaterThanOrEqual(0.97);
    expect(meanOf(log, 'count')).toBeGreaterThanOrEqual(draws);
    expect(switches(between(log, 1)).length).toBeLessThanOrEqual(6);
  });

  test.each([
    ['at first', (seconds) => seconds < 2 && { other: 7 }],
    ['for a while', (seconds) => seconds > 1 && seconds < 5 && { other: 7 }],
  ])('does not hold a game below 144 Hz that was slow %s', (_, change) => {
    const setup = { ...RAW, hertz: 144, scene: 2 };
    expect(rateOf(play(setup, change), setup, change, 10)).toBeGreaterThanOrEqual(0.97);
  });

  test.each([
    ['two slow frames', (_, frame) => (frame === 100 || frame === 101) && { hitch: 300 }],
    ['a hidden tab', (_, frame) => frame === 100 && { other: 4000 }],
    ['a compile in the first frame', (_, frame) => frame === 0 && { hitch: 500 }],
  ])('is not moved by %s', (_, change) => {
    const steady = { wobble: 0, seconds: 8 };
    expect(plansOf(play(steady, change).slice(60))).toEqual(plansOf(play(steady).slice(60)));
  });

  test('keeps its plan through batches of frames', () => {
    const batches = (_, frame) => frame >= 60 && ((frame - 60) % 9 < 8 ? { batched: true, other: 0 } : { other: 30 });
    expect(plansOf(play({ wobble: 0, scene: 2 }, batches).slice(59))).toHaveLength(1);
  });

  test.each([
    ['the scene', { scene: 13 }],
    ['the rest of the game', { other: 11 }],
  ])('backs off while %s is heavy, and recovers', (_, heavy) => {
    const setup = { wobble: 0, scene: 3, seconds: 25 };
    const change = (seconds) => seconds > 3 && seconds < 7 && heavy;
    const log = play(setup, change);
    expect(between(log, 4, 7).length).toBeGreaterThanOrEqual(0.97 * 180);
    expect(meanOf(between(log, 18), 'error')).toBeLessThanOrEqual(1.1 * meanOf(between(log, 2, 3), 'error'));
  });

  test.each([
    ['glass comes into view', { motion: { ...STILL, world: 30 } }],
    ['motion starts after a rest', { motion: null }],
    ['motion starts after a frame that stood still', { motion: STILL }],
  ])('responds within a few frames when %s', (_, before) => {
    const log = between(
      play({ scene: 2, seconds: 3 }, (seconds) => seconds < 2 && before),
      2,
    );
    expect(log[6].error).toBeLessThan(0.5 * log[6].floorError);
  });
});

describe.each(['queries', 'fences'])('a number for budget, with %s', (timer) => {
  const setup = (budget, game) => ({ timer: TIMERS[timer], options: { budget }, noise: 0.1, seconds: 8, ...game });
  const shareInside = (log, budget) => log.filter(({ cost }) => cost <= budget).length / log.length;

  test.each(Object.keys(OFFERS))('is kept with %s, and a larger one buys more, up to the target', (offer) => {
    const errors = [4, 8, 16, 32, 200].map((budget) => {
      const log = between(play(setup(budget, { methods: OFFERS[offer], scene: 1.5 })), 1);
      expect(shareInside(log, budget)).toBeGreaterThanOrEqual(0.97);
      return meanOf(log, 'error');
    });
    expect(errors).toEqual(errors.toSorted((a, b) => b - a));
    expect(errors.at(-1)).toBeLessThanOrEqual(SPACING);
  });

  test('is met within 10 frames when the cost triples, and used again when it falls', () => {
    const change = (_, frame) => frame >= 200 && frame < 400 && { scene: 0.9 };
    const log = play(setup(8, { ...RAW, scene: 0.3, effects: 0.2, wobble: 0, seconds: 10 }), change);
    expect(shareInside(log.slice(210), 8)).toBeGreaterThanOrEqual(0.97);
    expect(meanOf(log.slice(210, 400), 'cost')).toBeGreaterThan(5);
    expect(meanOf(log.slice(430), 'cost')).toBeGreaterThan(5);
  });

  test('is kept when movers cost far more than is guessed', () => {
    const log = play(setup(11, { scene: 5, moverShare: 0.95, seconds: 60 }));
    expect(shareInside(log, 11)).toBeGreaterThanOrEqual(0.97);
  });
});

test('a page that is too busy to look at its fences keeps its blur', () => {
  const timer = { ...TIMERS.fences, read: () => [0.3, 30] };
  const log = play({ ...RAW, timer, scene: 0.1, other: 30, options: { budget: 8 }, seconds: 3 });
  expect(largest(log.slice(30), 'error')).toBeLessThanOrEqual(SPACING);
});

test('without a budget, plans meet the target whatever frames cost', () => {
  const [quick, slow] = [1, 14].map((scene) => play({ scene, options: { budget: Infinity }, seconds: 5 }).slice(0, 20));
  expect(slow.map(({ method, count }) => [method, count])).toEqual(quick.map(({ method, count }) => [method, count]));
  expect(largest(quick, 'error')).toBeLessThanOrEqual(SPACING);
});
