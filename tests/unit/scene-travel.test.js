import { mat4 } from 'gl-matrix';
import { describe, expect, test } from 'vitest';
import { PastPoses } from '../../src/scene/past-poses.ts';
import { Look, Placement } from '../../src/scene/scene-graph.ts';
import { DELTA, game, graph, thing } from '../support/fake-engine.js';
import { range } from '../support/reference.js';

const close = (values) => values.map((value) => expect.closeTo(value, 2));

function listed(root, values, stride, at) {
  const { instances } = thing(root, { instances: { values, stride, count: 1, version: 0 } });
  return { put: (x) => (values[at] = x) + instances.version++, place: () => values[at] };
}

function placed(object) {
  return { put: (x) => (object.x = x), place: () => object.world[12] };
}

/** Each makes something that can be put at a number, and says where it is. Those that `keep` keep their blur in a jump. */
const KINDS = {
  'an object': ({ root }) => ({ ...placed(thing(root)), keeps: true }),
  'a camera': ({ camera }) => ({ ...placed(camera), keeps: true }),
  'a turning bone': ({ root }) => {
    const bone = thing(root, { look: 0 });
    return {
      put: (x) => (bone.turn = x / 50),
      place: () => 50 * Math.atan2(bone.world[1], bone.world[0]),
      keeps: true,
    };
  },
  'a lens': ({ camera: { projection } }) => ({
    put: (x) => (projection[12] = x / 100),
    place: () => 100 * projection[12],
  }),
  'a morph': ({ root }) => {
    const { weights } = thing(root, { weights: [0] });
    return { put: (x) => (weights[0] = x / 100), place: () => 100 * weights[0] };
  },
  'an instance': ({ root }) => listed(root, mat4.create(), 16, 12),
  'a particle': ({ root }) => listed(root, new Float32Array(3), 3, 0),
};

describe.each(Object.keys(KINDS))('%s', (kind) => {
  /** For each place, how far it has come in the `frames` before. */
  function stepsOf(places, { deltas = [], delta = DELTA, frames = 1 } = {}) {
    const world = game();
    const { put, place } = KINDS[kind](world);
    return places.map((x, index) => {
      put(x);
      world.tracker.update({ ...world.view, delta: deltas[index] ?? delta });
      world.tracker.pose(-frames * world.tracker.view.delta);
      const step = x - place();
      world.tracker.restore();
      return step;
    });
  }
  const kept = (step) => (KINDS[kind](game()).keeps ? step : 0);

  test.each([
    ['speeds up', [0, 1, 4, 9, 16, 25]],
    ['bounces', [0, 10, 20, 10, 0, 10]],
    ['swings', range(30, (index) => 20 * Math.sin(0.7 * index))],
  ])('that %s blurs from its second step on', (_, places) => {
    expect(stepsOf(places)).toEqual(close(places.map((x, index) => (index < 2 ? 0 : x - places[index - 1]))));
  });

  test('that shakes blurs from its third', () => {
    expect(stepsOf([0, 5, -5, 4, -3, 6])).toEqual(close([0, 0, 0, 9, -7, 9]));
  });

  test('that jumps from rest, and back, does not smear', () => {
    expect(stepsOf([0, 0, 3, 0, 0, 0, 0, 0, 40, 40])).toEqual(close(range(10, () => 0)));
  });

  test.each([-8, -60, 16, 60])('that jumps by %i on its way, twice, keeps its blur or none', (jump) => {
    const places = [0, 4, 8, 8 + jump, 12 + jump, 12 + 2 * jump, 16 + 2 * jump];
    expect(stepsOf(places)).toEqual(close([0, 0, 4, kept(4), 4, kept(4), 4]));
  });

  test.each([
    [60, 144],
    [30, 60],
    [50, 60],
    [20, 120],
  ])('that is stepped at %i Hz and shown at %i blurs in every frame, until it stops', (rate, hz) => {
    const places = range(60, (index) => 2 * Math.floor((Math.min(index, 40) * rate) / hz));
    const shares = stepsOf(places, { delta: 1 / hz }).map((step) => step / ((2 * rate) / hz));
    expect(Math.min(...shares.slice(20, 41))).toBeGreaterThan(0.55);
    expect(Math.max(...shares)).toBeLessThan(1.25);
    expect(shares.slice(48)).toEqual(close(range(12, () => 0)));
  });

  test('has at most twice its usual smear after a stall', () => {
    expect(stepsOf([0, 1, 2, 32, 33], { deltas: { 3: 30 * DELTA } })).toEqual(close([0, 0, 1, 2, 1]));
  });

  test('goes back no further than a bounce, in an exposure of three frames', () => {
    const steps = stepsOf([8, 6, 4, 2, 0, 2, 4, 6, 8], { frames: 3 });
    expect(steps.slice(4)).toEqual(close([-6, 2, 4, 6, 6]));
  });
});

describe('the camera', () => {
  const driving = () => {
    const world = game();
    const things = range(3, (index) => thing(world.root, { y: 20 * index }));
    for (const x of [0, 3, 6]) world.frame(() => (world.camera.x = x));
    return { ...world, things };
  };

  test.each([{ x: 60 }, { x: 9, turn: 1 }])('that jumps to %j at speed cuts', (pose) => {
    const { camera, frame } = driving();
    expect(frame(() => Object.assign(camera, pose))).toMatchObject({ cut: true, pixels: 0 });
  });

  test('keeps its blur when the world jumps with it', () => {
    const { camera, things, frame } = driving();
    const motion = frame(() => [camera, ...things].forEach((one) => (one.x += 256)));
    expect(motion).toMatchObject({ cut: false, world: expect.closeTo(3), movers: 0 });
  });

  test('that drifts does not take a fast swing for a cut', () => {
    const { root, camera, frame } = game();
    const sword = thing(root, { half: 90 });
    const swing = (turn, index) => frame(() => ([sword.turn, camera.x] = [turn, 1e-4 * 10 ** (index % 3)]));
    const motions = [0, 0, 0, 1.2, 2.4, 3.6].map(swing);
    expect(motions.some(({ cut }) => cut)).toBe(false);
    expect(motions[4].pixels).toBeGreaterThan(100);
  });

  test.each([
    ['its aspect ratio', ({ camera }) => (camera.projection[0] *= 0.9)],
    ['the viewport', ({ camera, view }) => mat4.scale(camera.projection, camera.projection, [0.9, 0.9, view.width++])],
  ])('has not zoomed while %s keeps changing', (_, change) => {
    const world = game();
    thing(world.root, { half: 50 });
    expect(range(5, () => world.frame(() => change(world)).pixels)).toEqual([0, 0, 0, 0, 0]);
  });
});

test('`teleport` with an index leaves the other instances their blur', () => {
  const { root, tracker, view, leadIn } = game();
  const sparks = thing(root, { instances: { values: new Float32Array(6), stride: 3, count: 2, version: 0 } });
  leadIn(() => sparks.instances.values.set([4, 0, 0, 4, 0, 0]));
  tracker.teleport(sparks, 1);
  tracker.update(view);
  tracker.pose(-DELTA / 2);
  expect([...sparks.instances.values]).toEqual([2, 0, 0, 4, 0, 0]);
});

test.each([
  ['goes the long way', (index) => 5.5 * index, 5.5],
  ['turns twice a frame', (index) => -13 * index, -13],
  ['has its angle wrapped', (index) => (0.5 * index + 4.5) % (2 * Math.PI), 0.5],
])('a wheel that %s is followed', (_, angleAt, step) => {
  const { root, tracker, view, frame } = game();
  const wheel = thing(root);
  range(4, (index) => frame(() => (wheel.turn = angleAt(index))));
  wheel.turn = angleAt(4);
  tracker.update(view);
  expect(tracker.motion.pixels / Math.abs(step * 5 * Math.SQRT2)).toBeCloseTo(1, 1);
  tracker.pose(-DELTA / 3);
  expect(wheel.world.slice(0, 2)).toEqual(close([Math.cos, Math.sin].map((of) => of(wheel.turn - step / 3))));
});

describe('opting out', () => {
  test('an object and its child stay on their pixels while everything moves, and are put back', () => {
    const { root, camera, tracker, view, leadIn } = game();
    const road = thing(root, { half: 500 });
    const car = thing(road, { placement: Placement.OPTED_OUT });
    const wheel = thing(car, { x: 9 });
    const sun = thing(root, { placement: Placement.OPTED_OUT, look: Look.LIGHT });
    leadIn(() => {
      [road.y, car.x, wheel.turn, camera.x, camera.turn] = [3, 10, 0.3, 6, 0.1];
      camera.projection[0] = camera.projection[5] = 0.011;
    });
    tracker.update(view);
    expect(tracker.motion.world + tracker.follow(road).onScreen).toBeGreaterThan(5);
    const onScreen = () =>
      mat4.multiply([], mat4.multiply([], camera.projection, mat4.invert([], camera.world)), wheel.world);
    const [asLeft, expected] = [[...wheel.world], onScreen().map((value) => expect.closeTo(value, 6))];
    const instant = tracker.at(-DELTA / 2);
    expect(mat4.multiply([], instant.viewProjection, instant.worldOf(tracker.follow(wheel)))).toEqual(expected);
    tracker.pose(-DELTA / 2);
    expect([onScreen(), sun.posed]).toEqual([expected, null]);
    tracker.restore();
    expect([wheel.world, car.posed]).toEqual([asLeft, null]);
  });

  test.each([
    ['the camera has no blur of its own', 'camera', 0],
    ['what carries the camera leaves the world its blur', 'car', 10],
  ])('%s', (_, name, pixels) => {
    const { root, camera, frame, leadIn } = game();
    const car = thing(root);
    thing(root);
    (camera.parent = car).children.push(camera);
    ({ camera, car })[name].placement = Placement.OPTED_OUT;
    leadIn(() => ({ camera, car }[name].x += 10));
    expect(frame().pixels).toBeCloseTo(pixels);
  });
});

test.each([
  [{ pixelsPerSecond: 0 }, 0],
  [{ pixelsPerSecond: 600 }, 10],
  [0, 32],
  [{ speed: 0 }, 32],
])('a callback that returns %j moves by %i', (said, pixels) => {
  expect(game({ pose: () => said }).frame().pixels).toBeCloseTo(pixels);
});

test('a callback that returns a bad speed is refused', () => {
  expect(game({ pose: () => ({ pixelsPerSecond: NaN }) }).frame).toThrow(/pixelsPerSecond is NaN/);
});

test.each([
  ['jumped', 90, [1.5, 90, 90.5]],
  ['had a matrix of NaN', NaN, [91, 91, 91]],
])('no ghost lies on the way of a hero that %s', (_, x, expected) => {
  const hero = thing(null);
  const past = Object.assign(new PastPoses(graph, hero), { seconds: 1 });
  [0, 1, 2, x, 91].forEach((place, index) => {
    hero.x = place;
    graph.update(hero);
    past.record(index * DELTA);
  });
  expect([1.5, 2.5, 3.5].map((frames) => (past.pose(frames * DELTA), hero.world[12]))).toEqual(close(expected));
});
