import { expect, test } from 'vitest';
import { Look } from '../../src/scene/scene-graph.ts';
import { DELTA, game, GLASS, SOLID, thing } from '../support/fake-engine.js';
import { range } from '../support/reference.js';

const LAYERED = { movers: true, overlay: 'pinned' };
const SMEARED = { movers: false, overlay: 'carried' };
const VIEWPORT = [0, 0, 200, 200];

/** A game after its first frame, which has a floor. `layersAfter` plays another, and gives the layers of some objects. */
function started(build) {
  const world = game();
  thing(world.root, { half: 1000 });
  const objects = build(world);
  world.frame();
  const layersAfter = (change, layering) => {
    world.leadIn(() => change(...objects));
    world.frame();
    world.tracker.layers.sort(layering);
    return objects.map((object) => world.tracker.layers.of(object));
  };
  return { ...world, objects, layersAfter };
}

test('a followed see-through hero and a HUD go to the overlay, and a solid hero has vectors instead', () => {
  const { camera, tracker, layersAfter } = started(({ root, camera }) => [
    thing(root, { look: GLASS, y: 20 }),
    thing(root, { y: -20 }),
    thing(camera, { look: GLASS, y: 80 }),
    thing(root, { look: GLASS | Look.SCREEN_SPACE }),
  ]);
  const run = (ghost, hero) => (ghost.x = hero.x = camera.x += 20);
  expect(layersAfter(run, SMEARED)).toEqual(['overlay', 'world', 'overlay', 'overlay']);
  expect(layersAfter(run, LAYERED)).toEqual(['overlay', 'movers', 'overlay', 'overlay']);
  expect(layersAfter(run, { movers: false, overlay: 'none' })).toEqual(range(4, () => 'world'));
  expect(tracker.layers.hasOverlay).toBe(false);
});

test('a see-through hero whom the camera nearly keeps up with is sharp under a smear, and redrawn under layers', () => {
  const { camera, layersAfter } = started(({ root }) => [thing(root, { look: GLASS, y: 20 })]);
  const run = (hero) => ([hero.x, camera.x] = [hero.x + 20, camera.x + 15]);
  expect([...layersAfter(run, SMEARED), ...layersAfter(run, LAYERED)]).toEqual(['overlay', 'movers']);
});

test('a sky that holds the camera stays in the world', () => {
  const { camera, layersAfter } = started(({ root }) => [
    thing(root, { look: SOLID | Look.RESHAPED, half: 500, depth: 500 }),
  ]);
  for (const layering of [SMEARED, LAYERED])
    expect(layersAfter((sky) => (sky.x = camera.x += 20), layering)).toEqual(['world']);
});

test('glass leaves the world only while a mover passes behind it', () => {
  const { camera, frame, layersAfter } = started(({ root }) => [
    thing(root, { y: 20 }),
    thing(root, { look: GLASS, y: 20 }),
    thing(root, { look: GLASS, y: -80 }),
  ]);
  expect(layersAfter((mover) => (mover.x += 5), LAYERED)).toEqual(['movers', 'overlay', 'world']);
  expect(layersAfter((mover) => (mover.x += camera.x = 5), LAYERED)).toEqual(['movers', 'movers', 'world']);
  expect(layersAfter(() => camera.x++, LAYERED)).toEqual(['world', 'world', 'world']);
  expect(frame().pixels).toBe(0);
});

test('`alsoMoves` reaches every one of many still objects, for one frame', () => {
  const { layersAfter } = started(({ root }) => range(2000, () => thing(root)));
  const step = (first) => first.x++;
  const moversAfter = (layering) => layersAfter(step, layering).filter((layer) => layer === 'movers').length;
  expect([moversAfter({ ...LAYERED, alsoMoves: () => true }), moversAfter(LAYERED)]).toEqual([2000, 1]);
});

test.each([
  ['slides', { x: 40 }],
  ['swings', { turn: 1 }],
  ['swings most of half a turn', { turn: 3 }],
])('the movers’ bounds hold every pose of an arm that %s, and not the whole view', (_, change) => {
  const { tracker, view, objects, leadIn } = started(({ root }) => [thing(thing(root, { half: null }), { x: 20 })]);
  const [hand] = objects;
  leadIn(() => Object.assign(hand.parent, change));
  const { pixels } = tracker.measure(view);
  tracker.layers.sort(LAYERED);
  const [left, bottom, width, height] = tracker.layers.boundMovers(-DELTA, 0, pixels, VIEWPORT);
  expect(width * height).toBeLessThan(0.5 * 200 * 200);
  for (const step of range(17, (index) => index)) {
    tracker.pose((-DELTA * step) / 16);
    for (const [x, y] of range(4, (corner) => [corner & 1 ? 5 : -5, corner & 2 ? 5 : -5])) {
      const [across, up] = [0, 1].map(
        (row) => 100 + hand.world[row] * x + hand.world[4 + row] * y + hand.world[12 + row],
      );
      expect(Math.min(across - left, left + width - across, up - bottom, bottom + height - up)).toBeGreaterThan(0);
    }
  }
});
