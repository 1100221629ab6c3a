import { Town } from '../../demo/world/town.js';
import { forest } from './forest.js';
import { glass } from './glass.js';
import { figures, flick, look, run } from './hall.js';
import { racer } from './racer.js';
import type { Shot } from './shot.js';
import { traffic } from './traffic.js';

function chase(): Shot {
  const town = new Town();
  return { scene: town.scene, camera: town.camera, pose: (seconds) => town.pose(1 + seconds) };
}

/** The targets apply to these seven. */
export const TARGET_SHOTS = { figures, run, look, chase, glass, forest, traffic };

/** The last two were held out of tuning. */
export const SHOTS: Readonly<Record<string, () => Shot>> = { ...TARGET_SHOTS, racer, flick };
