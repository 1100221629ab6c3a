import { mat4 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { Look } from '../../src/scene/scene-graph.ts';
import { game, GLASS, SOLID, thing } from '../support/fake-engine.js';
import { range } from '../support/reference.js';

const close = (values) => values.map((value) => expect.closeTo(value, 1));
const SUN = { directional: true, shadowEdge: 0.01 };

/** The motion when `build` has made a scene and returned what changes in it. */
function motionOf(build, settings) {
  const world = game(settings);
  const change = build(world);
  world.leadIn(() => change?.());
  return world.frame();
}

function pixelsOf(build, settings) {
  const { pixels, moversWithoutVectors } = motionOf(build, settings);
  return [pixels, moversWithoutVectors];
}

test.each([
  ['a solid', { look: SOLID }, [20, 0]],
  ['glass', { look: GLASS }, [20, 20]],
  ['a reshaped solid', { look: SOLID | Look.RESHAPED }, [20, 20]],
  ['an invisible one', { look: SOLID | Look.INVISIBLE }, [0, 0]],
  ['one out of view', { y: 200 }, [0, 0]],
])('a step of 20 by %s', (_, fields, expected) => {
  const build = ({ root }) => {
    const mover = thing(root, fields);
    return () => Object.assign(mover, { x: 12, y: mover.y + 16 });
  };
  expect(pixelsOf(build)).toEqual(close(expected));
  expect(pixelsOf(build, { camera: null })).toEqual(close(expected));
});

test('the corner of a turning square moves along its arc', () => {
  const [pixels] = pixelsOf(({ root }) => {
    const square = thing(root, { half: 50 });
    return () => (square.turn = 0.2);
  });
  expect(pixels).toBeCloseTo(0.2 * 50 * Math.SQRT2, 1);
});

test.each([
  ['behind glass', { look: GLASS }, {}, {}],
  ['away from a mirror', { look: Look.DRAWN | Look.MIRROR, y: 80 }, {}, { lighting: expect.closeTo(10) }],
  ['beside refracting glass', { look: Look.DRAWN | Look.REFRACTS, y: 80 }, {}, { hasLayers: false }],
  ['under clipping planes', {}, { clipped: true }, { moversWithoutVectors: expect.closeTo(10) }],
])('a solid that moves %s', (_, other, settings, expected) => {
  const build = ({ root }) => {
    const mover = thing(root);
    thing(root, other);
    return () => (mover.x = 10);
  };
  const usual = { movers: expect.closeTo(10), moversWithoutVectors: 0, lighting: 0, hasLayers: true };
  expect(motionOf(build, settings)).toMatchObject({ ...usual, ...expected });
});

test('an instance has vectors, and adds to the camera’s motion', () => {
  const build = ({ root, camera }) => {
    const { instances } = thing(root, { instances: { values: mat4.create(), stride: 16, count: 1, version: 0 } });
    return () => ([instances.values[12], instances.version, camera.x] = [10, 1, -5]);
  };
  expect(pixelsOf(build)).toEqual(close([15, 0]));
});

test('a skin moves as its fastest bone, also one that only turns', () => {
  const moved = (change) =>
    motionOf(({ root }) => {
      const bones = range(4, (index) => thing(root, { look: 0, x: 10 * index }));
      thing(root, { bones, half: 20 });
      return () => change(bones);
    }).movers;
  expect(moved((bones) => ([bones[0].x, bones[2].x] = [5, 8]))).toBeCloseTo(12);
  expect(moved((bones) => (bones[3].turn = 0.5))).toBeGreaterThan(5);
});

test('a morph moves by its share of the object’s size, and a callback that poses nothing by a guess', () => {
  const build = ({ root }) => {
    const { weights } = thing(root, { weights: [0], half: 20 });
    return () => (weights[0] = 0.25);
  };
  expect(pixelsOf(build)).toEqual(close([10, 10]));
  expect(motionOf(() => {}, { pose() {} })).toMatchObject({ pixels: 32, lighting: 32 });
});

test.each([
  [SOLID, 0],
  [GLASS, 10],
])('a bone lacks vectors if its skin does (look %i)', (look, withoutVectors) => {
  const build = ({ root }) => {
    const bone = thing(root, { look: 0 });
    thing(root, { look, bones: [bone], y: 80 });
    return () => (bone.x = 10);
  };
  expect(pixelsOf(build)).toEqual(close([10, withoutVectors]));
});

test('a shadow takes a draw for each width of its edge, also from out of view, and rests while only the camera moves', () => {
  const { root, camera, frame, leadIn } = game();
  const shadowCamera = { world: mat4.identity([]), projection: mat4.ortho([], -500, 500, -500, 500, 0, 1) };
  thing(root, { look: Look.LIGHT | Look.CASTS_SHADOW, half: null, light: { ...SUN, ...shadowCamera } });
  const caster = thing(root, { look: SOLID | Look.CASTS_SHADOW, y: 300 });
  frame();
  // Edges are 10 wide, and a draw stands for 4 pixels.
  expect(frame(leadIn(() => (caster.x = 30)))).toMatchObject({ shadows: expect.closeTo(12), shadowsRest: false });
  expect(frame(leadIn(() => (camera.x = 30))).shadowsRest).toBe(true);
});

test.each([
  ['a sun', SUN, ((0.01 * 0.25) / 0.01) * 4],
  ['a spotlight', { directional: false }, 0.01 * 200],
])('%s that turns by 0.01', (_, light, expected) => {
  const build = ({ root }) => {
    const target = thing(root, { look: 0, half: null });
    thing(root, { look: Look.LIGHT, half: null, z: 100, light: { ...light, target } });
    return () => (target.x = 1);
  };
  expect(motionOf(build).lighting).toBeCloseTo(expected, 1);
});

test.each([
  ['small', { z: -20, half: 0.5 }, 5],
  ['large, with its middle out of view', { z: -10, x: 50, half: 45 }, 10],
  ['out of view', { z: -10, x: 50, half: 1 }, 1],
])('among 5,000 still objects under a moving camera, the nearest is found, and kept, when %s', (_, last, expected) => {
  const { root, camera, frame } = game({ projection: mat4.perspective([], Math.PI / 2, 1, 1, 500) });
  range(5000, () => thing(root, { z: -100 }));
  thing(root, last);
  const speeds = range(24, (index) => frame(() => (camera.x = index % 2)).world);
  expect(speeds.slice(12)).toEqual(close(range(12, () => expected)));
});

test('a large still object counts by its visible corners and not by its middle', () => {
  const [pixels] = pixelsOf(({ root, camera }) => {
    thing(root, { half: 500 });
    return () => (camera.turn = 0.1);
  });
  expect(pixels).toBeCloseTo(0.1 * 100 * Math.SQRT2, 1);
});
