import * as glMatrix from 'gl-matrix';
import * as twgl from 'twgl.js';
import * as zanzo from 'zanzo';
import { plainLoop } from '../../../bench/baselines.ts';
import * as depthLab from '../../../demo/world/depth-lab.ts';
import * as program from '../../../demo/world/program.ts';
import { Renderer } from '../../../demo/world/renderer.ts';
import { StarField } from '../../../demo/world/star-field.ts';
import { TRIALS } from '../../../demo/world/trials.ts';
import { WORLDS } from '../../../demo/world/worlds.ts';
import * as reference from '../reference.js';
import * as board from './board.js';
import * as faults from './faults.js';
import * as inspect from './inspect.js';
import { PASSES } from './passes.js';
import * as sources from './sources.js';
import * as space from './space.js';

window.zanzo = zanzo;
window.kit = {
  startWorker: () => new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }),
  startCanvasWorker: () => new Worker(new URL('./canvas-worker.js', import.meta.url), { type: 'module' }),
  ...faults,
  ...board,
  ...sources,
  ...space,
  ...depthLab,
  ...inspect,
  ...reference,
  ...program,
  ...glMatrix,
  twgl,
  PASSES,
  Renderer,
  StarField,
  plainLoop,
  WORLDS: { ...WORLDS, ...TRIALS },
};
