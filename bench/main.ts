import { withContext } from './context.js';
import { chosen } from './query.js';
import { log } from './report.js';
import * as adaptive from './suites/adaptive.js';
import * as afterimage from './suites/afterimage.js';
import * as blur from './suites/blur.js';
import * as canvas from './suites/canvas.js';
import * as cpu from './suites/cpu.js';
import * as depth from './suites/depth.js';
import * as everywhere from './suites/everywhere.js';
import * as games from './suites/games.js';
import * as helpers from './suites/helpers.js';
import * as inBetweens from './suites/in-betweens.js';
import * as pixi from './suites/pixi.js';
import * as r3f from './suites/r3f.js';

const SUITES: Readonly<Record<string, () => Promise<void>>> = {
  ...games,
  ...pixi,
  ...cpu,
  ...blur,
  ...adaptive,
  ...inBetweens,
  ...afterimage,
  ...depth,
  ...everywhere,
  ...helpers,
  ...canvas,
  ...r3f,
};

async function run(): Promise<void> {
  const suites = chosen('suites', SUITES);
  await withContext(64, false, (gl) => {
    const info = gl.getExtension('WEBGL_debug_renderer_info');
    const renderer = gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) as string;
    log(`${renderer}\n${navigator.userAgent}`);
    if (/swiftshader|llvmpipe/i.test(renderer)) log('A software renderer: its times say nothing about a GPU.');
  });
  for (const [, suite] of suites) await suite();
  log('DONE');
}

run().catch((error: unknown) => {
  log(String(error));
  throw error;
});
