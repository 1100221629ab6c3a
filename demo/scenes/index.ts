import type { Scene } from '../app/scene.js';
import { DICE } from '../world/worlds.js';
import { blurScene } from './blur.js';
import { game } from './game.js';
import { ghosts } from './ghosts.js';
import { glass } from './glass.js';
import { inBetweens } from './in-betweens.js';
import { propeller } from './propeller.js';
import { quadTrick } from './quad-trick.js';
import { sparks } from './sparks.js';
import { stars } from './stars.js';
import { three } from './three.js';
import { feedback, translucentClear } from './trails.js';
import { zFighting } from './z-fighting.js';

export const SCENES: Readonly<Record<string, Scene>> = {
  cube: blurScene(DICE.die, 'The cube is drawn several times while the shutter is open. Pause to look closely.'),
  swarm: blurScene(DICE.dice, 'Paths cross, and each cube hides the others only for as long as it is in front.'),
  'in-betweens': inBetweens,
  three,
  game,
  stars,
  propeller,
  trails: translucentClear,
  feedback,
  ghosts,
  sparks,
  'quad-trick': quadTrick,
  'z-fighting': zFighting,
  glass,
};
