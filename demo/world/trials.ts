import { mat4 } from 'gl-matrix';
import { CUBE } from './meshes.js';
import { block } from './runner.js';
import { DIE, type Rgb, WHITE } from './textures.js';
import type { Actor, World } from './world.js';
import { DEGREE, fixedCamera, WALL } from './worlds.js';

// Scenes that the in-betweens were not tuned on. The comments give the motion in one unit of time.

const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

function wheelPart(angle: number, radius: number, size: [number, number, number], tint: Rgb): Actor {
  return {
    mesh: CUBE,
    pattern: WHITE,
    tint,
    pose(model, time) {
      mat4.rotateZ(model, mat4.fromYRotation(model, 0.3), angle + 45 * DEGREE * time);
      mat4.scale(model, mat4.translate(model, model, [radius, 0, 0]), size);
    },
  };
}

/** Ten spokes turn 45°. */
const wheel: World = {
  scenery: [WALL],
  movers: [
    ...range(10).map((index) =>
      wheelPart(36 * DEGREE * index, 1, [1.9, 0.09, 0.09], index % 5 ? [0.9, 0.9, 0.95] : [1, 0.5, 0.1]),
    ),
    ...range(30).map((index) =>
      wheelPart(12 * DEGREE * index, 2, [0.2, 0.44, 0.2], index % 3 ? [0.85, 0.2, 0.2] : [1, 1, 1]),
    ),
  ],
  camera: fixedCamera,
};

/** A cube crosses a tenth of the screen behind a fence. */
const fence: World = {
  scenery: [...range(15).map((index) => block([0.5 * (index - 7), 0, 1.5], [0.14, 6, 0.05], [3, 2.6, 1.6])), WALL],
  movers: [
    {
      mesh: CUBE,
      pattern: DIE,
      pose(model, time) {
        mat4.rotate(
          model,
          mat4.fromTranslation(model, [2.5 * Math.sin(0.4 * time), 0, -0.5]),
          0.6 + 0.15 * time,
          [1, 1, 0.3],
        );
        mat4.scale(model, model, [2, 2, 2]);
      },
    },
  ],
  camera: fixedCamera,
};

const BAY = 4;

/** The camera flies a fifth of a bay down a corridor of pillars, and rolls a little. */
const corridor: World = {
  scenery: range(14).flatMap((bay) =>
    [-1, 1].flatMap((side) => [
      block([1.7 * side, 0, -BAY * bay], [0.4, 4, 0.4], [3.2, 2.4, 1.4]),
      block([2.5 * side, 0, -BAY * bay], [0.2, 4, BAY], [2, 2, 2]),
      block([0, 1.8 * side, -BAY * bay], [5, 0.2, BAY], [1.6, 2.2, 1.8]),
    ]),
  ),
  movers: [],
  camera(view, time) {
    const flown = (((0.8 * time + 2) % BAY) + BAY) % BAY;
    mat4.translate(view, mat4.fromZRotation(view, 0.2 * Math.sin(0.1 * time)), [0, 0, flown]);
  },
};

export const TRIALS = { wheel, fence, corridor };
