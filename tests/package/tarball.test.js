import { exec } from 'node:child_process';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { build } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { usePage } from '../support/browser.js';
import { meanOfLight, worstDifference } from '../support/reference.js';
import { serveBuilt } from '../support/static-site.js';

const session = usePage();
let project;
const inProject = (...parts) => path.join(project, ...parts);
const run = async (command, cwd = project) => (await promisify(exec)(command, { cwd })).stdout;

beforeAll(async () => {
  project = await mkdtemp(path.join(tmpdir(), 'zanzo-game-'));
  await cp('tests/package/game', project, { recursive: true });
  await writeFile(inProject('package.json'), '{ "type": "module", "private": true }');
  const tarball = (await run(`npm pack --silent --pack-destination "${project}"`, '.')).trim().split('\n').at(-1);
  await run(`npm install --prefer-offline --no-audit --no-fund ./${tarball}`);
});
afterAll(() => rm(project, { recursive: true }));

/** What a game that has only this import statement takes from zanzo. */
async function bundle(names) {
  await writeFile(inProject('entry.js'), `export { ${names} } from 'zanzo';`);
  const options = { write: false, lib: { entry: 'entry.js', formats: ['es'] } };
  const rolldownOptions = { external: ['twgl.js', 'gl-matrix'], output: { minify: true } };
  const [{ output }] = await build({
    root: project,
    configFile: false,
    logLevel: 'error',
    build: { ...options, rolldownOptions },
  });
  return output[0].code;
}

test('the installed package draws the blurred cube', async () => {
  const site = await serveBuilt(project, inProject('site'), false);
  onTestFinished(site.close);
  await session.page.goto(site.url);
  const { sharp, blurred } = await session.page.evaluate(() => window.pictures);
  expect(worstDifference(blurred, meanOfLight(sharp))).toBeLessThan(1);
  expect(worstDifference(blurred, sharp.at(-1))).toBeGreaterThan(50);
});

test('it imports in Node', async () => {
  const code = `import { subframeTimes } from 'zanzo';
    console.log(subframeTimes({ time: 2, delta: 1, shutter: 1, subframes: 2 }).join());`;
  await writeFile(inProject('node.js'), code);
  expect(await run('node node.js')).toBe('1.5,2\n');
});

test('its declarations accept right code and refuse wrong code', async () => {
  const code = `import { MotionBlur } from 'zanzo';
    declare const gl: WebGL2RenderingContext;
    const blur = new MotionBlur(gl, { subframes: 'auto' });
    blur.shutter = 0.25;
    blur.render({ time: 1 }, (sub) => sub.time.toFixed());
    // @ts-expect-error
    blur.phase = 'middle';`;
  await writeFile(inProject('typed.ts'), code);
  const compiler = path.resolve('node_modules/typescript/bin/tsc');
  expect(await run(`node "${compiler}" --noEmit --strict --module nodenext typed.ts`)).toBe('');
});

test('its source map holds the TypeScript source', async () => {
  const map = JSON.parse(await readFile(inProject('node_modules/zanzo/dist/index.js.map'), 'utf8'));
  expect(map.sourcesContent.join()).toContain('constructor(gl: WebGL2RenderingContext');
});

test('a game ships only what it imports', async () => {
  expect(await bundle('MotionBlur')).toContain('texelFetch');
  expect(await bundle('subframeTimes')).not.toMatch(/texelFetch|bindFramebuffer/);
});
