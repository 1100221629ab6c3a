import { describe, expect, test } from 'vitest';
import { BudgetController } from '../../src/plan/budget.ts';
import { hash } from '../../demo/world/textures.ts';
import { range } from '../support/reference.js';

const BUDGET = 8;
const LATENCY = 3;

/** Runs the controller on made-up costs. `observe` turns a frame's true cost into what a timer would report. */
function simulate(frames, costOf, { observe = (cost) => [cost, cost], wanted = 64 } = {}) {
  const controller = new BudgetController();
  const log = [];
  for (let frame = 0; frame < frames; frame++) {
    const done = log[frame - LATENCY];
    if (done) controller.record(BUDGET, done.count, ...observe(done.cost, frame));
    const count = Math.min(controller.affordable(BUDGET), wanted);
    log.push({ count, cost: costOf(count, frame) });
  }
  return log;
}

const noise = (frame, size) => 1 + size * (hash(frame) + hash(frame + 1e6) - 1);
const shareInside = (log) => log.filter(({ cost }) => cost <= BUDGET).length / log.length;
const usage = (log) => log.reduce((sum, { cost }) => sum + cost, 0) / log.length / BUDGET;
const changes = (log) => log.filter(({ count }, frame) => frame > 0 && count !== log[frame - 1].count).length;

const TIMERS = {
  'timer queries': {},
  'fences, half a millisecond late and looked at every millisecond': {
    observe(cost, frame) {
      const seen = Math.floor(cost + 0.5 + hash(frame + 2e6));
      return [seen - 1, seen + 1];
    },
  },
};

describe.each(Object.entries(TIMERS))('with %s', (_, timer) => {
  describe.each([0.15, 0.3, 0.45])('a sub-frame of %f ms whose cost triples for a while', (base) => {
    const costOf = (count, frame) => (0.2 + count * base * (frame >= 200 && frame < 800 ? 3 : 1)) * noise(frame, 0.06);
    const log = simulate(1200, costOf, timer);

    test('is back inside the budget within 10 frames, and stays there using most of it', () => {
      expect(log[201].cost).toBeGreaterThan(2 * BUDGET);
      expect(log[210].cost).toBeLessThanOrEqual(BUDGET);
      expect(shareInside(log.slice(210, 800))).toBeGreaterThanOrEqual(0.95);
      expect(usage(log.slice(210, 800))).toBeGreaterThanOrEqual(0.7);
    });

    test('settles, and recovers when the load drops', () => {
      // Where the budget falls between two counts, noise may try the higher one once.
      expect(changes(log.slice(400, 800))).toBeLessThanOrEqual(2);
      expect(usage(log.slice(830))).toBeGreaterThanOrEqual(0.7);
      expect(shareInside(log.slice(800))).toBeGreaterThanOrEqual(0.95);
    });
  });
});

test('single slow frames do not change the count', () => {
  const log = simulate(600, (count, frame) => 0.5 * count + (frame % 20 === 0 ? 30 : 0));
  expect(changes(log.slice(100))).toBe(0);
  expect(usage(log.slice(101, 120))).toBeGreaterThan(0.8);
});

test('a large fixed cost, as of a still layer, does not keep the count low', () => {
  expect(usage(simulate(400, (count) => 4 + 0.1 * count).slice(200))).toBeGreaterThan(0.8);
});

test('a scene that is over budget with one sub-frame gets one', () => {
  expect(simulate(50, (count) => 20 * count).at(-1).count).toBe(1);
});

test('a page that is busy for 30 ms a frame, so that fences are seen late, keeps its blur', () => {
  const log = simulate(100, (count) => 0.2 * count, { observe: () => [0.3, 30], wanted: 20 });
  expect(log.slice(20).map(({ count }) => count)).toEqual(range(80, () => 20));
});

test('such late sightings do not undo a measured overrun', () => {
  const observe = (cost) => (cost > 12 ? [cost, cost + 1] : [0.3, 30]);
  const log = simulate(500, (count) => count, { observe });
  expect(shareInside(log.slice(30))).toBe(1);
  expect(usage(log.slice(30))).toBeGreaterThan(0.7);
});
