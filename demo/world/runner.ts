import { mat4 } from 'gl-matrix';
import { CUBE } from './meshes.js';
import { BRICKS, type Rgb, WHITE } from './textures.js';
import type { Actor, World } from './world.js';
import { WALL } from './worlds.js';

type Vector = [number, number, number];

const PACE = 2.2;
const SKIN: Rgb = [1, 0.8, 0.62];
const JACKET: Rgb = [0.95, 0.25, 0.2];
const TROUSERS: Rgb = [0.95, 0.95, 0.9];

/** The hips: they dash round an oval, and lean into the run. */
function hips(model: mat4, time: number): mat4 {
  const angle = PACE * time;
  mat4.fromTranslation(model, [3 * Math.sin(angle), -0.25 + 0.05 * Math.cos(28 * time), 0.9 * Math.cos(angle) - 0.6]);
  mat4.rotateY(model, model, Math.atan2(0.9 * Math.sin(angle), 3 * Math.cos(angle)));
  return mat4.rotateZ(model, model, -0.35);
}

/** A box that hangs from a chain of joints, each an offset and a swing. */
function limb(tint: Rgb, size: Vector, ...joints: [offset: Vector, swing: (stride: number) => number][]): Actor {
  return {
    mesh: CUBE,
    pattern: WHITE,
    tint,
    pose(model, time) {
      hips(model, time);
      for (const [offset, swing] of joints) mat4.rotateZ(model, mat4.translate(model, model, offset), swing(14 * time));
      mat4.scale(model, mat4.translate(model, model, [0, -size[1] / 2, 0]), size);
    },
  };
}

function side(sign: number): Actor[] {
  const hip: Parameters<typeof limb>[2] = [[0, 0, 0.13 * sign], (stride) => 0.4 + 0.9 * sign * Math.sin(stride)];
  const shoulder: Parameters<typeof limb>[2] = [[0, 0.7, 0.32 * sign], (stride) => -sign * Math.sin(stride)];
  return [
    limb(TROUSERS, [0.22, 0.55, 0.2], hip),
    limb(TROUSERS, [0.18, 0.55, 0.17], hip, [[0, -0.5, 0], (stride) => -0.8 - 0.7 * sign * Math.cos(stride)]),
    limb(JACKET, [0.16, 0.42, 0.15], shoulder),
    limb(SKIN, [0.13, 0.4, 0.13], shoulder, [[0, -0.38, 0], () => 1.4]),
  ];
}

export function block(center: Vector, size: Vector, tint: Rgb): Actor {
  return {
    mesh: CUBE,
    pattern: BRICKS,
    tint,
    repeat: [3 * size[0], size[1] / 2],
    pose: (model) => mat4.scale(model, mat4.fromTranslation(model, center), size),
  };
}

/** A figure that dashes between pillars. Its time is in seconds. */
export const RUNNER: World = {
  scenery: [
    block([-1.3, 0, 1.6], [0.4, 6, 0.4], [2.2, 1.7, 1.1]),
    block([1.9, 0, -0.6], [0.4, 6, 0.4], [2.2, 1.7, 1.1]),
    block([0, -1.8, 0], [20, 1, 8], [0.9, 0.9, 0.9]),
    WALL,
  ],
  movers: [
    limb(JACKET, [0.32, 0.8, 0.48], [[0, 0.8, 0], () => 0]),
    limb(SKIN, [0.32, 0.34, 0.3], [[0.04, 1.18, 0], () => 0.2]),
    ...side(1),
    ...side(-1),
  ],
  camera: (view) => mat4.fromTranslation(view, [0, -0.2, -6]),
};
