import { mat4 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { PastPoses } from '../../src/scene/past-poses.ts';
import { Placement } from '../../src/scene/scene-graph.ts';
import { DELTA, game, graph, thing } from '../support/fake-engine.js';
import { range } from '../support/reference.js';

const close = (values) => values.map((value) => expect.closeTo(value, 4));
const placeOf = (matrix) => [matrix[12], matrix[13]];
const rowOf = (...xs) => new Float32Array(xs.flatMap((x) => mat4.fromTranslation([], [x, 0, 0])));

describe('posing', () => {
  test('a hand on a turning arm goes along its arc, and is restored exactly', () => {
    const { root, tracker, view, leadIn } = game();
    const arm = thing(root);
    const hand = thing(arm, { x: 30 });
    leadIn(() => {
      Object.assign(arm, { turn: 1, y: 8 });
    });
    tracker.update(view);
    const asLeft = [...hand.world];
    const expected = close([30 * Math.cos(0.25), 2 + 30 * Math.sin(0.25)]);
    expect(placeOf(tracker.at(-0.75 * DELTA).worldOf(tracker.follow(hand)))).toEqual(expected);
    expect(arm.poses).toBeUndefined();
    tracker.pose(-0.75 * DELTA);
    expect(placeOf(hand.world)).toEqual(expected);
    tracker.restore();
    expect([hand.world, arm.posed, arm.poses, hand.poses]).toEqual([asLeft, null, 2, undefined]);
  });

  test('each object keeps its own past when the order changes and the scene grows', () => {
    const { root, tracker, view, leadIn } = game();
    const things = range(5, (index) => thing(root, { y: 10 * index }));
    leadIn(() => {
      things.forEach((one, index) => (one.x = 2 * index));
    });
    range(40, () => thing(root));
    root.children.reverse();
    tracker.update(view);
    tracker.pose(-DELTA / 2);
    expect(things.map(({ world }) => placeOf(world))).toEqual(range(5, (index) => close([index, 10 * index])));
  });

  test('a hidden bone goes with its parent', () => {
    const { root, tracker, view, leadIn } = game();
    const figure = thing(root);
    const bone = thing(figure, { hidden: true, y: 3 });
    leadIn(() => {
      figure.x = 8;
    });
    tracker.update(view);
    expect(placeOf(tracker.at(-DELTA / 2).worldOf(tracker.follow(bone)))).toEqual(close([4, 3]));
  });

  test('morph weights, the projection and the camera are blended, and put back', () => {
    const { root, camera, tracker, view, leadIn } = game();
    const { weights } = thing(root, { weights: [0, 1] });
    leadIn(() => {
      weights[0] = 0.8;
      camera.x = 10;
      camera.projection[0] = camera.projection[5] = 0.015;
    });
    tracker.update(view);
    const { viewProjection } = tracker.at(-DELTA / 2);
    expect([viewProjection[0], viewProjection[12]]).toEqual(close([0.0125, -0.0625]));
    tracker.pose(-DELTA / 2);
    expect([...weights, camera.projection[0]]).toEqual(close([0.4, 1, 0.0125]));
    tracker.restore();
    expect([...weights, camera.projection[0]]).toEqual([0.8, 1, 0.015]);
  });

  test('of instances, one that travels is blended, and one that jumps or is new is not', () => {
    const { root, tracker, view, frame, leadIn } = game();
    const { instances } = thing(root, { instances: { values: rowOf(0, 0, 0), stride: 16, count: 2, version: 0 } });
    leadIn(() => (instances.values[12] = 10));
    Object.assign(instances, { values: rowOf(10, 90, 20), count: 3, version: 10 });
    tracker.update(view);
    tracker.pose(-DELTA / 2);
    expect(instances.values).toEqual(rowOf(5, 90, 20));
    tracker.restore();
    expect(instances).toEqual({ values: rowOf(10, 90, 20), stride: 16, count: 3, version: 12 });
    expect(frame().pixels).toBe(0);
  });

  test.each([0.2, 2])('an instance that turns by %f keeps its size', (turn) => {
    const { root, tracker, view, frame } = game();
    const { instances } = thing(root, { instances: { values: rowOf(0), stride: 16, count: 1, version: 0 } });
    for (const step of [-1, 0, 1]) {
      frame();
      mat4.fromZRotation(instances.values, step * turn);
      instances.version++;
    }
    tracker.update(view);
    tracker.pose(-DELTA / 2);
    const [x, y] = instances.values;
    expect(Math.atan2(y, x)).toBeCloseTo(turn / 2, 4);
    expect(Math.hypot(x, y)).toBeGreaterThan(0.99);
  });

  test('what a callback poses is left to it, and a time that two slices share is posed once', () => {
    const offsets = [];
    const { root, tracker, view, leadIn } = game();
    const [wheel, other] = [thing(root), thing(root)];
    leadIn(() => (other.x = 10));
    view.pose = (offset) => offsets.push(offset) && (wheel.x = 1 + (600 * offset) ** 2);
    wheel.x = 1;
    tracker.update(view);
    offsets.length = 0;
    for (const share of [0.75, 1, 0.5, 0.25, 0.5 + 1e-15]) tracker.at(-share * DELTA);
    expect(offsets).toHaveLength(4);
    const instant = tracker.at(-DELTA / 2);
    expect([wheel, other].map((one) => instant.worldOf(tracker.follow(one))[12])).toEqual(close([26, 5]));
    tracker.restore();
    expect([wheel.world[12], wheel.poses]).toEqual([1, undefined]);
  });

  test('a callback that throws leaves nothing posed', () => {
    const { root, tracker, view, leadIn } = game();
    const mover = thing(root);
    leadIn(() => (mover.x = 10));
    view.pose = (offset) => offset === -DELTA && JSON.parse('');
    tracker.update(view);
    expect(() => tracker.pose(-DELTA)).toThrow();
    tracker.restore();
    expect([mover.world[12], mover.posed]).toEqual([10, null]);
  });
});

describe('travel', () => {
  test.each(
    Object.entries({
      'is flipped': ({ mover }) => (mover.scale = [-1, 1, 1]),
      'is scaled to nothing': ({ mover }) => (mover.scale = [0, 0, 0]),
      'is sheared': ({ mover }) => (mover.posed = Object.assign(mat4.identity([]), { 4: 0.1 })),
      'has a parent that teleports': ({ tracker, group }) => tracker.teleport(group),
      'has a parent that opts out': ({ group }) => (group.placement = Placement.OPTED_OUT),
      'has a new parent': ({ root, mover, group }) => (mover.parent = root).children.push(group.children.pop()),
      'was hidden': ({ mover, frame }) => frame(() => Object.assign(mover, { hidden: true, x: 0 })),
      'is seen by another camera': ({ view, camera }) => (view.camera = { ...camera }),
    }),
  )('an object that %s did not travel', (_, event) => {
    const world = game();
    const group = thing(world.root, { half: null });
    const mover = thing(group);
    world.leadIn(() => (mover.x = 10));
    event({ ...world, group, mover });
    Object.assign(mover, { hidden: false, x: mover.x || 10 });
    expect(world.frame().pixels).toBe(0);
  });

  test('one of 5,000 still objects is blurred, with its child, from its second step on, and no longer', () => {
    const { root, tracker, frame } = game();
    const group = range(5000, () => thing(root, { half: null }))[2500];
    thing(group);
    range(3, () => frame());
    expect([10, 20].map((x) => frame(() => (group.x = x)).pixels)).toEqual(close([0, 10]));
    expect(tracker.active.length).toBeLessThan(600);
    expect(frame().pixels).toBe(0);
  });

  test('a sudden swing of the camera is a cut, a steady one is not, and reset() makes one', () => {
    const { root, camera, tracker, frame } = game();
    thing(root, { half: 1000 });
    expect([0, 110, 220].map((x) => frame(() => (camera.x = x)).cut)).toEqual([false, true, false]);
    tracker.reset();
    expect(frame(() => camera.x++)).toMatchObject({ cut: true, pixels: 0 });
    expect(frame(() => camera.x++).cut).toBe(false);
  });

  test('a projection whose depth is reversed has not zoomed', () => {
    const { camera, tracker, frame } = game();
    frame();
    frame(() => (camera.projection[10] *= -0.5));
    expect(tracker.viewMoves).toBe(false);
  });

  test('an object that a hook places while it is drawn is left to the hook', () => {
    const { root, tracker, view, frame, leadIn } = game();
    const sky = thing(root, { hooked: true });
    leadIn(() => (sky.x = 1));
    tracker.update(view);
    sky.x = 2;
    tracker.restore();
    expect(frame().pixels).toBe(0);
  });
});

describe('PastPoses', () => {
  const walk = () => {
    const cart = thing(null);
    const hero = thing(cart);
    const sword = thing(hero, { x: 20 });
    const past = Object.assign(new PastPoses(graph, hero), { seconds: 5 });
    for (const time of [-1, 0, 1, 2]) {
      [cart.x, hero.turn] = [10 * time, (time * Math.PI) / 2];
      graph.update(cart);
      past.record(time + 2);
    }
    return { hero, sword, past };
  };

  test('a hierarchy goes back to where it was in the world, though its parent moved on', () => {
    const { hero, sword, past } = walk();
    const asLeft = [...sword.world];
    past.pose(2.5);
    expect(placeOf(sword.world)).toEqual(close([5 + 20 * Math.SQRT1_2, 20 * Math.SQRT1_2]));
    past.restore();
    expect([sword.world, hero.posed]).toEqual([asLeft, null]);
  });

  test('its bounds hold the shown parts at all times, and everything if a part has no sure box', () => {
    const { sword, past } = walk();
    const bounds = () => {
      const out = [];
      past.findBounds(out, [2, 3], mat4.ortho([], -100.5, 99.5, -100.5, 99.5, -1, 1), [10, 0, 200, 200]);
      return out;
    };
    expect(bounds()).toEqual([103, 93, 35, 35]);
    sword.half = null;
    expect(bounds()).toEqual([10, 0, 200, 200]);
    sword.hidden = true;
    expect(bounds()).toEqual([103, 93, 25, 15]);
  });
});
