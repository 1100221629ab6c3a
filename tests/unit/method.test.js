import { expect, test } from 'vitest';
import { MethodChooser, slicesFor } from '../../src/plan/method-chooser.ts';

/** Plays frames with made-up costs. Each phase is [frames, wanted, cost of a draw, cost of its reconstruction]. */
function play(...phases) {
  const planner = new MethodChooser();
  const log = [];
  return phases.map(([frames, wanted, draw, reconstruction]) => {
    for (let frame = 0; frame < frames; frame++) {
      const done = log.at(-3);
      if (done)
        planner.record(
          8,
          { method: done.slices ? 'reconstruct' : 'accumulate', draws: done.count },
          done.cost,
          done.cost,
        );
      const affordable = planner.choose(8, wanted, slicesFor(wanted), 64);
      const slices = planner.method === 'reconstruct';
      const count = Math.min(slices ? Math.ceil(slicesFor(wanted)) : wanted, affordable);
      log.push({ slices, count, cost: (count + 0.3) * (draw + (slices ? reconstruction : 0)) });
    }
    const late = log.slice(-frames / 2);
    expect(new Set(late.map(({ slices }) => slices)).size, 'it settles').toBe(1);
    expect(Math.max(...late.map(({ cost }) => cost))).toBeLessThanOrEqual(8);
    return [log.at(-1).slices, log.at(-1).count];
  });
}

test('a costly scene gets in-betweens, and a nearly free one plain draws', () => {
  expect(play([100, 24, 1, 0.5])).toEqual([[true, 2]]);
  expect(play([100, 24, 0.05, 1])).toEqual([[false, 24]]);
});

test('the method follows the motion and the load', () => {
  const phases = [
    [100, 24, 1, 0.5],
    [100, 2, 1, 0.5],
    [100, 24, 0.02, 0.5],
    [100, 24, 2.5, 0.5],
  ];
  expect(play(...phases)).toEqual([
    [true, 2],
    [false, 2],
    [false, 24],
    [true, 2],
  ]);
});

test('where one reconstruction is over the budget, it draws plainly', () => {
  expect(play([100, 60, 2, 9])).toEqual([[false, 3]]);
});
