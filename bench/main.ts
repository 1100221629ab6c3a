import { withContext } from './context.js';
import { log } from './report.js';
import * as adaptive from './suites/adaptive.js';
import * as afterimage from './suites/afterimage.js';
import * as blur from './suites/blur.js';
import * as depth from './suites/depth.js';
import * as everywhere from './suites/everywhere.js';
import * as helpers from './suites/helpers.js';
import * as inBetweens from './suites/in-betweens.js';
import * as three from './suites/three.js';

const SUITES: Readonly<Record<string, () => Promise<void>>> = {
  ...blur,
  ...adaptive,
  ...inBetweens,
  ...afterimage,
  ...depth,
  ...three,
  ...everywhere,
  ...helpers,
};

async function run(names: readonly string[]): Promise<void> {
  const unknown = names.find((name) => !Object.hasOwn(SUITES, name));
  if (unknown) throw new Error(`There is no suite "${unknown}". There are: ${Object.keys(SUITES).join(', ')}.`);

  await withContext(64, false, (gl) => {
    const info = gl.getExtension('WEBGL_debug_renderer_info');
    const renderer = gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) as string;
    log(`${renderer}\n${navigator.userAgent}`);
    if (/swiftshader|llvmpipe/i.test(renderer)) log('A software renderer: its times say nothing about a GPU.');
  });
  for (const name of names) await SUITES[name]();
  log('DONE');
}

run(new URLSearchParams(location.search).get('suites')?.split(',') ?? Object.keys(SUITES)).catch((error: unknown) => {
  log(String(error));
  throw error;
});
