import { Town } from '../../demo/world/town.js';
import { forest } from './forest.js';
import { glass } from './glass.js';
import { figures, look, run } from './hall.js';
import type { Shot } from './shot.js';
import { traffic } from './traffic.js';

export interface ShotEntry {
  readonly make: () => Shot;
  /** The dB by which the defaults should beat three's node. */
  readonly lead: number;
  /** Only real redraws get it right, so the defaults may take longer than the node. */
  readonly maySpend?: boolean;
  /** Not to be looked at while tuning. */
  readonly heldOut?: boolean;
}

function chase(): Shot {
  const town = new Town();
  return { scene: town.scene, camera: town.camera, pose: (seconds) => town.pose(1 + seconds) };
}

export const SHOTS: Readonly<Record<string, ShotEntry>> = {
  figures: { make: figures, lead: 5 },
  run: { make: run, lead: 2 },
  look: { make: look, lead: 2 },
  chase: { make: chase, lead: 2 },
  glass: { make: glass, lead: 5, maySpend: true },
  forest: { make: forest, lead: 2, heldOut: true },
  traffic: { make: traffic, lead: 2, heldOut: true },
};
