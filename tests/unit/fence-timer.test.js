import { afterEach, expect, test, vi } from 'vitest';
import { FenceTimer } from '../../src/timers/fence-timer.ts';

const INTERVAL = 16;

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/**
 * Plays 60 frames on a made-up GPU, which does `other` milliseconds of the game's own work and then `views` frames of
 * the pass. `signalAt` says when a fence that was passed at some time is seen, and `busy` delays each look.
 */
function measure(
  { cost, other = 0, views = 1, signalAt = (passed) => passed, busy = 0 },
  read = (least, most) => (least + most) / 2,
) {
  vi.useFakeTimers();
  vi.stubGlobal(
    'MessageChannel',
    class {
      port1 = { close() {} };
      port2 = { postMessage: () => (busy ? setTimeout(this.port1.onmessage, busy) : this.port1.onmessage()) };
    },
  );
  let idleFrom = 0;
  const work = (milliseconds) => (idleFrom = Math.max(idleFrom, performance.now()) + milliseconds);
  const gl = {
    UNSIGNALED: false,
    fenceSync: () => ({ at: signalAt(work(0)) }),
    getSyncParameter: ({ at }) => performance.now() >= at,
    flush() {},
    deleteSync() {},
  };
  const measured = [];
  const timer = new FenceTimer({ gl, own() {} }, (_, least, most) => measured.push(read(least, most)));
  for (let frame = 0; frame < 60; frame++) {
    work(other);
    for (let view = 0; view < views; view++) {
      timer.begin();
      work(cost);
      timer.end(1, 0);
    }
    // A browser lets no more than a few frames queue up.
    vi.advanceTimersByTime(Math.max(INTERVAL, idleFrom - performance.now() - 3 * (other + views * cost)));
  }
  timer.release();
  expect(measured.length).toBeGreaterThan(5);
  return measured;
}

test.each([
  ['an idle GPU', { cost: 5 }],
  ['a GPU that the pass overloads', { cost: 30 }],
  ['a GPU that the rest of the game overloads', { cost: 0.3, other: 30 }],
  ['the same, with two views a frame', { cost: 0.2, other: 30, views: 2 }],
])('it is within a millisecond on %s', (_, setup) => {
  for (const measured of measure(setup)) expect(Math.abs(measured - setup.cost)).toBeLessThan(1.01);
});

test('frames whose fences are all signalled at once are not taken as free', () => {
  const measured = measure({ cost: 30, signalAt: (passed) => 100 * Math.ceil(passed / 100) });
  expect(Math.min(...measured)).toBeGreaterThan(20);
  expect(Math.max(...measured)).toBeLessThan(40);
});

test('one stall of the GPU process is one slow measurement', () => {
  const measured = measure({ cost: 3, signalAt: (passed) => (passed > 300 && passed < 400 ? 400 : passed) });
  expect(measured.filter((cost) => Math.abs(cost - 3) > 1)).toHaveLength(1);
});

test('the time that a busy page lets pass between its looks is not held against the pass', () => {
  expect(Math.max(...measure({ cost: 5, busy: 34 }, (least) => least))).toBeLessThanOrEqual(5);
});
