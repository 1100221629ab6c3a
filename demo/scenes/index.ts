import type { Scene } from '../app/scene.js';
import { WORLDS } from '../world/worlds.js';
import { blurScene } from './blur.js';

export const SCENES: Readonly<Record<string, Scene>> = {
  cube: blurScene(WORLDS.cube, 'The cube is drawn several times while the shutter is open. Pause to look closely.'),
  swarm: blurScene(WORLDS.swarm, 'Paths cross, and each cube hides the others only for as long as it is in front.'),
};
