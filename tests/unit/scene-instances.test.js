import { mat4 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { Look } from '../../src/scene/scene-graph.ts';
import { DELTA, game, SOLID, thing } from '../support/fake-engine.js';
import { range } from '../support/reference.js';

const COUNT = 10_000;

/** A game with one object of many instances. `step` moves the last of them by a pixel. */
function withForest() {
  const world = game();
  const values = Float32Array.from(
    range(COUNT, (index) => mat4.fromTranslation([], [index % 100, index / 100, 0])).flat(),
  );
  const forest = thing(world.root, { instances: { values, stride: 16, count: COUNT, version: 0 } });
  const lastX = 16 * COUNT - 4;
  const step = () => values[lastX]++ + forest.instances.version++;
  /** How far back a whole frame takes the last instance. */
  const streakAfter = (change) => {
    change();
    const x = values[lastX];
    world.tracker.update(world.view);
    world.tracker.pose(-DELTA);
    const streak = x - values[lastX];
    world.tracker.restore();
    return streak;
  };
  return { ...world, forest, step, streakAfter, bytes: () => bytesOf(world.tracker.find(forest).instances) };
}

/** The bytes of the arrays in a value's fields, and in theirs. */
function bytesOf(value) {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  return typeof value === 'object' ? Object.values(value ?? {}).reduce((sum, field) => sum + 8 + bytesOf(field), 0) : 0;
}

describe('instances that never move', () => {
  test.each([
    ['are left alone', () => {}],
    ['are uploaded again in every frame', ({ forest }) => forest.instances.version++],
    ['belong to an object that moves', ({ forest }) => forest.x++],
  ])('take no memory from their second frame on, if they %s', (_, change) => {
    const world = withForest();
    const bytes = range(20, () => world.bytes(world.frame(() => change(world))));
    expect(Math.max(...bytes.slice(1))).toBeLessThan(200);
  });
});

test('instances take memory while one moves, and give it back after a long rest', () => {
  const { frame, step, bytes } = withForest();
  range(5, () => frame(step));
  expect(bytes()).toBeGreaterThan(64 * COUNT);
  range(601, () => frame());
  expect(bytes()).toBeLessThan(200);
});

test('one instance that starts to move among many that rested blurs from its third step on', () => {
  const { frame, step, streakAfter } = withForest();
  range(5, () => frame());
  expect(range(4, () => streakAfter(step))).toEqual([0, 0, 1, 1]);
});

describe('instances that the camera stops seeing', () => {
  const hiddenWhileMoving = () => {
    const world = withForest();
    range(5, () => world.frame(world.step));
    world.forest.look = SOLID & ~Look.DRAWN;
    return world;
  };

  test('are no motion, and take no memory', () => {
    const { frame, step, tracker, bytes } = hiddenWhileMoving();
    expect([frame(step).pixels, tracker.moves, bytes()]).toEqual([0, false, 0]);
  });

  test('stay where the game puts them', () => {
    const { forest, step, streakAfter } = hiddenWhileMoving();
    const xOfLast = () => forest.instances.values.at(-4);
    const start = xOfLast();
    expect([range(3, () => streakAfter(step)), xOfLast()]).toEqual([[0, 0, 0], start + 3]);
  });
});
