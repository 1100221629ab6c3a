import { describe, expect, test } from 'vitest';
import { findOverlay } from '../../src/scene/overlay.ts';
import { Look } from '../../src/scene/scene-graph.ts';
import { game, GLASS, SOLID, thing } from '../support/fake-engine.js';
import { range } from '../support/reference.js';

/** A game after its first frame, which has a floor. `overlayAfter` plays another, and says which objects are in the overlay. */
function started(build) {
  const world = game();
  thing(world.root, { half: 1000, z: -0.9 });
  const objects = build(world);
  world.frame();
  const overlayAfter = (change) => {
    world.leadIn(() => change(...objects));
    world.frame();
    const { objects: overlay, veilsMovers } = findOverlay(world.tracker);
    return { lifted: objects.map((object) => overlay.has(object)), veilsMovers };
  };
  return { ...world, overlayAfter };
}

test('a followed see-through hero and a HUD go to the overlay, and a solid hero has velocities instead', () => {
  const { camera, overlayAfter } = started(({ root, camera }) => [
    thing(root, { look: GLASS, y: 20 }),
    thing(root, { y: -20 }),
    thing(camera, { look: GLASS, y: 80 }),
    thing(root, { look: GLASS | Look.SCREEN_SPACE }),
  ]);
  const run = (ghost, hero) => (ghost.x = hero.x = camera.x += 20);
  expect(overlayAfter(run)).toEqual({ lifted: [true, false, true, true], veilsMovers: false });
});

test('a see-through hero that moves on the screen has velocities, even if the camera nearly keeps up', () => {
  const { camera, overlayAfter } = started(({ root }) => [thing(root, { look: GLASS, y: 20 })]);
  expect(overlayAfter((hero) => ([hero.x, camera.x] = [hero.x + 20, camera.x + 15])).lifted).toEqual([false]);
});

test('a followed hero that a shader reshapes goes to the overlay, and a sky that holds the camera does not', () => {
  const look = SOLID | Look.RESHAPED;
  const { camera, overlayAfter } = started(({ root }) => [
    thing(root, { look, y: 20 }),
    thing(root, { look, half: 500, depth: 500 }),
  ]);
  expect(overlayAfter((hero, sky) => (hero.x = sky.x = camera.x += 20)).lifted).toEqual([true, false]);
});

test('glass goes to the overlay only while it rests on the screen and a mover passes behind it', () => {
  const { camera, overlayAfter } = started(({ root }) => [
    thing(root, { y: 20, z: -0.5 }),
    thing(root, { look: GLASS, y: 20 }),
    thing(root, { look: GLASS, y: -80 }),
  ]);
  expect(overlayAfter((mover) => (mover.x += 5)).lifted).toEqual([false, true, false]);
  expect(overlayAfter((mover) => (mover.x += camera.x = 5)).lifted).toEqual([false, false, false]);
  expect(overlayAfter(() => camera.x++).lifted).toEqual([false, false, false]);
});

describe('glass over a mover stays in the picture, and says that it veils the mover,', () => {
  const STAYS = { lifted: [false, false], veilsMovers: true };
  const pass = (mover) => (mover.x += 5);

  test.each(['CASTS_SHADOW', 'REFRACTS'])('if its look is %s', (name) => {
    const { overlayAfter } = started(({ root }) => [
      thing(root, { z: -0.5 }),
      thing(root, { look: GLASS | Look[name] }),
    ]);
    expect(overlayAfter(pass)).toEqual(STAYS);
  });

  test('if a mirror might show it', () => {
    const { root, overlayAfter } = started(({ root }) => [thing(root, { z: -0.5 }), thing(root, { look: GLASS })]);
    thing(root, { look: Look.DRAWN | Look.MIRROR, y: 80 });
    expect(overlayAfter(pass)).toEqual(STAYS);
  });

  test('if the mover is in front of it, unless it is drawn on top', () => {
    const [glass, label] = [GLASS, GLASS | Look.ON_TOP].map((look) =>
      started(({ root }) => [thing(root, { z: 0.5 }), thing(root, { look })]).overlayAfter(pass),
    );
    expect([glass, label]).toEqual([STAYS, { lifted: [false, true], veilsMovers: false }]);
  });
});

test.each([
  ['goes with it', { look: GLASS }, true],
  ['has to stay', { look: GLASS | Look.CASTS_SHADOW }, false],
])('water behind a window that %s keeps its place in the order of drawing', (_, window, isLifted) => {
  const { overlayAfter } = started(({ root }) => [
    thing(root, { z: -0.5 }),
    thing(root, { look: GLASS }),
    thing(root, { ...window, z: 0.5 }),
  ]);
  expect(overlayAfter((fish) => (fish.x += 5)).lifted).toEqual([false, isLifted, isLifted]);
});

test('the one pane among 2,000 still objects is found in every frame', () => {
  const { root, overlayAfter } = started(({ root }) => [
    thing(root, { z: -0.5 }),
    thing(root, { look: GLASS, half: 40 }),
  ]);
  range(2000, () => thing(root, { y: 50 }));
  expect(range(4, () => overlayAfter((mover) => (mover.x += 5)).lifted[1])).toEqual([true, true, true, true]);
});
