import { mat4, vec3 } from 'gl-matrix';
import { CUBE, SQUARE } from './meshes.js';
import { BRICKS, CHECKED, DIE, hash } from './textures.js';
import type { Actor, World } from './world.js';

// The comments give the motion in one unit of time, which the benchmark takes as one exposure.

export const DEGREE = Math.PI / 180;

export function fixedCamera(view: mat4): void {
  mat4.fromTranslation(view, [0, 0, -6]);
}

export const WALL: Actor = {
  mesh: SQUARE,
  pattern: BRICKS,
  repeat: [12, 6],
  pose: (model) => mat4.scale(model, mat4.fromTranslation(model, [0, 0, -3]), [48, 24, 1]),
};

/** A cube half the screen high turns 40°. */
const cube: World = {
  scenery: [WALL],
  movers: [
    {
      mesh: CUBE,
      pattern: DIE,
      pose(model, time) {
        mat4.fromRotation(model, 0.55, [1, 0, 0.4]);
        mat4.rotateY(model, model, 40 * DEGREE * time);
        mat4.scale(model, model, [2.1, 2.1, 2.1]);
      },
    },
  ],
  camera: fixedCamera,
};

function tumbler(index: number): Actor {
  const [phase, pace, height, depth, x, y, z, spin] = Array.from({ length: 8 }, (_, i) => hash(index * 8 + i));
  const axis = vec3.fromValues(x - 0.5, y - 0.5, z - 0.5);
  return {
    mesh: CUBE,
    pattern: DIE,
    pose(model, time) {
      const angle = 2 * Math.PI * phase + (0.15 + 0.2 * pace) * time;
      const rise = 4 * (height - 0.5) + 0.4 * Math.cos(1.7 * angle);
      mat4.fromTranslation(model, [3.7 * Math.sin(angle), rise, 1 - 2.5 * depth]);
      mat4.rotate(model, model, index + (15 + 25 * spin) * DEGREE * time, axis);
      mat4.scale(model, model, [0.62, 0.62, 0.62]);
    },
  };
}

/** 24 small cubes tumble and cross, by up to a seventh of the screen's width. */
const swarm: World = {
  scenery: [WALL],
  movers: Array.from({ length: 24 }, (_, index) => tumbler(index)),
  camera: fixedCamera,
};

/** The swarm, while the camera swings to and fro, by 9° around time 0. */
const pan: World = {
  ...swarm,
  camera(view, time) {
    mat4.fromYRotation(view, 22.5 * DEGREE * Math.sin(0.4 * time));
    mat4.translate(view, view, [0, 0, -6]);
  },
};

const heavy: World = { ...swarm, lights: 32 };

function checked(world: World): World {
  return { ...world, movers: world.movers.map((actor) => ({ ...actor, pattern: CHECKED })) };
}

/** The benchmark's four scenes, and the softer dice that the demo shows. */
export const WORLDS = { cube: checked(cube), swarm: checked(swarm), pan: checked(pan), heavy: checked(heavy) };
export const DICE = { die: cube, dice: swarm };

/** A small cube on a figure of eight. Its time is in seconds. */
export const COMET: World = {
  scenery: [WALL],
  movers: [
    {
      mesh: CUBE,
      pattern: DIE,
      pose(model, time) {
        mat4.fromTranslation(model, [1.8 * Math.sin(2 * time), 1.3 * Math.sin(4 * time), 0]);
        mat4.rotate(model, model, 3 * time, [0.5, 1, 0.2]);
        mat4.scale(model, model, [0.9, 0.9, 0.9]);
      },
    },
  ],
  camera: fixedCamera,
};
