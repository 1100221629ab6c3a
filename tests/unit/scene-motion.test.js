import { mat4 } from 'gl-matrix';
import { expect, test } from 'vitest';
import { Look } from '../../src/scene/scene-graph.ts';
import { game, SOLID, thing } from '../support/fake-engine.js';
import { range } from '../support/reference.js';

const close = (values) => values.map((value) => expect.closeTo(value, 1));
const SUN = { directional: true, shadowEdge: 0.01 };

/** The motion, and the motion without vectors, when `build` has made a scene and returned what changes in it. */
function pixelsOf(build, settings) {
  const world = game(settings);
  const change = build(world);
  world.frame();
  const { pixels, pixelsWithoutVectors } = world.frame(change);
  return [pixels, pixelsWithoutVectors];
}

test.each([
  ['a solid', { look: SOLID }, [20, 0]],
  ['glass', { look: Look.DRAWN }, [20, 20]],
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
  ['behind glass', { look: Look.DRAWN }, {}, 10],
  ['away from glass', { look: Look.DRAWN, y: 80 }, {}, 0],
  ['away from a mirror', { look: Look.DRAWN | Look.MIRROR, y: 80 }, {}, 10],
  ['under clipping planes', {}, { clipped: true }, 10],
])('a solid that moves %s', (_, other, settings, withoutVectors) => {
  const build = ({ root }) => {
    const mover = thing(root);
    thing(root, other);
    return () => (mover.x = 10);
  };
  expect(pixelsOf(build, settings)).toEqual(close([10, withoutVectors]));
});

test('an instance adds to the camera’s motion, and only its own lacks vectors', () => {
  const build = ({ root, camera }) => {
    const { instances } = thing(root, { instances: { matrices: mat4.identity([]), count: 1, version: 0 } });
    return () => ([instances.matrices[12], instances.version, camera.x] = [10, 1, -5]);
  };
  expect(pixelsOf(build)).toEqual(close([15, 10]));
});

test('a morph moves by its share of the object’s size, and a callback that poses nothing by a guess', () => {
  const build = ({ root }) => {
    const { weights } = thing(root, { weights: [0], half: 20 });
    return () => (weights[0] = 0.25);
  };
  expect(pixelsOf(build)).toEqual(close([10, 10]));
  expect(pixelsOf(() => {}, { pose() {} })).toEqual([32, 32]);
});

test.each([
  [SOLID, 0],
  [Look.DRAWN, 10],
])('a bone lacks vectors if its skin does (look %i)', (look, withoutVectors) => {
  const build = ({ root }) => {
    const bone = thing(root, { look: 0 });
    thing(root, { look, bones: [bone], y: 80 });
    return () => (bone.x = 10);
  };
  expect(pixelsOf(build)).toEqual(close([10, withoutVectors]));
});

test('a shadow takes a draw for each width of its edge, also from out of view, and rests while only the camera moves', () => {
  const { root, camera, frame } = game();
  const shadowCamera = { world: mat4.identity([]), projection: mat4.ortho([], -500, 500, -500, 500, 0, 1) };
  thing(root, { look: Look.LIGHT | Look.CASTS_SHADOW, half: null, light: { ...SUN, shadowCamera } });
  const caster = thing(root, { look: SOLID | Look.CASTS_SHADOW, y: 300 });
  frame();
  // Edges are 10 wide, and a draw stands for 4 pixels.
  expect(frame(() => (caster.x = 30))).toMatchObject({ pixelsWithoutVectors: expect.closeTo(12), shadowsRest: false });
  expect(frame(() => (camera.x = 30)).shadowsRest).toBe(true);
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
  expect(pixelsOf(build)).toEqual(close([expected, expected]));
});

test.each([
  ['small', { z: -20, half: 0.5 }, 5],
  ['large, with its middle out of view', { z: -10, x: 50, half: 45 }, 10],
  ['out of view', { z: -10, x: 50, half: 1 }, 1],
])('among 1,000 still objects under a moving camera, the nearest counts as it should when %s', (_, last, expected) => {
  const build = ({ root, camera }) => {
    range(1000, () => thing(root, { z: -100 }));
    thing(root, last);
    return () => (camera.x = 1);
  };
  expect(pixelsOf(build, { projection: mat4.perspective([], Math.PI / 2, 1, 1, 500) })).toEqual(close([expected, 0]));
});

test('a layer can be drawn once unless the view moves, or what is outside it casts a shadow', () => {
  const { root, camera, tracker, frame } = game();
  const [wall, mover, glass] = [thing(root), thing(root), thing(root, { look: Look.DRAWN })];
  const isStill = (object) => tracker.isStill(object);
  const canAfter = (change) => frame(() => change(mover.x++)) && tracker.canDrawOnce(isStill);
  frame();
  expect(canAfter(() => (wall.look |= Look.CASTS_SHADOW))).toBe(true);
  expect([wall, mover, glass].map(isStill)).toEqual([true, false, false]);
  expect(canAfter(() => camera.x++)).toBe(false);
  expect(canAfter(() => (mover.look |= Look.CASTS_SHADOW))).toBe(false);
});

test('among 1,000 still objects, a large one counts by its visible corners and not by its middle', () => {
  const [pixels] = pixelsOf(({ root, camera }) => {
    range(1000, () => thing(root));
    thing(root, { half: 500 });
    return () => (camera.turn = 0.1);
  });
  expect(pixels).toBeCloseTo(0.1 * 100 * Math.SQRT2, 1);
});
